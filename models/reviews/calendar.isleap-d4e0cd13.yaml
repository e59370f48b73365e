version: 1
function: calendar.isleap
model: Models.Calendar.isLeap
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: The expression is that of isleap in calendar.py of 3.15.1, and Lean's remainder agrees with Python's for a positive divisor. The statement fixes the answer for every integer, by divisibility. calendar.rst, read for 3.10, extends the Gregorian calendar without end in both directions, so its promise covers zero and negative years.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:30.324978674Z
audit: pass
covers: 6f22ac92efb2cb07
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
