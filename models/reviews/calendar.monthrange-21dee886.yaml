version: 1
function: calendar.monthrange
model: Models.Calendar.monthRange
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: 'The cause of the earlier rejection is gone: the domain leaves out just the months of more than 4,300 digits, and the docstring says why. Both signs of the largest month inside it have a message on 3.15.1. The branches follow monthrange, _validate_month and weekday of 3.15.1. The statements fix the result by Zeller''s congruence and the month lengths, and the class of the error. The four unreached branches are checks in date that monthrange cannot fail. The weekday is compared as a number.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:38.151151949Z
audit: pass
covers: 20180def8aa4078a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
