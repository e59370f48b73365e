version: 1
function: datetime.timedelta.__abs__
model: Models.Timedelta.abs
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_abs, delta_negative and delta_positive in C sources older than 3.15.1: the branch is on the sign of days alone. abs_length shows that this gives the magnitude of the whole length, in normal form, and never overflows, even at timedelta.min, which accounts for the unreached range error. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:43.917253544Z
audit: pass
covers: 92c8ddb1261f577f
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
