version: 1
function: datetime.timedelta.__le__
model: Models.Timedelta.le
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: the difference is tested by <= 0, and cannot overflow a C int for valid fields. le_length gives <= on total microseconds, and an example runs the tie. le_other declines every other operand. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:55.724796277Z
audit: pass
covers: a37417124996db33
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
