version: 1
function: datetime.timedelta.__neg__
model: Models.Timedelta.neg
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_negative and new_delta_ex in C sources older than 3.15.1: all three fields negated, normalized and range-checked. Negated low fields never reach the factor, hence the unreached test. neg_length gives the opposite length, and OverflowError just where the uneven range lacks it, as for timedelta.max; the message is not stated. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:40.614470772Z
audit: pass
covers: efd341c58b348c6a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
