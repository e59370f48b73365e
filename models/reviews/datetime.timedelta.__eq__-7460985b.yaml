version: 1
function: datetime.timedelta.__eq__
model: Models.Timedelta.eq
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: the first nonzero difference of fields is tested for 0, and a difference of valid days fits a C int. eq_length says that this is equality of total microseconds. Any other operand gives NotImplemented; the interpreter''s fallback to False is outside the method. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:50.757443268Z
audit: pass
covers: b485b2e630180f2d
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
