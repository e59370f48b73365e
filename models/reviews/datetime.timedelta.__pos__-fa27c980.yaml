version: 1
function: datetime.timedelta.__pos__
model: Models.Timedelta.pos
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_positive and new_delta_ex in C sources older than 3.15.1: the same fields, not normalized, through the check of days. pos_same proves that the result is a, so the unreached OverflowError cannot happen. Object identity and the conversion of a subclass to a plain timedelta are left out; the domain holds every real instance.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:42.265775394Z
audit: pass
covers: d632b9a13fcaaff7
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
