version: 1
function: calendar.leapdays
model: Models.Calendar.leapDays
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: Follows leapdays in calendar.py of 3.15.1 term by term; Lean's division rounds down for a positive divisor, as Python's does. The empty span and the step by one year fix every answer. Only the empty span cites calendar.rst, read for 3.10, which promises it; the negative count for a backward span is stated as behaviour and not as a promise.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:30.633068182Z
audit: pass
covers: 33f0cdf31982b22b
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
