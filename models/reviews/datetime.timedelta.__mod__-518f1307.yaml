version: 1
function: datetime.timedelta.__mod__
model: Models.Timedelta.mod
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_remainder and microseconds_to_delta_ex in C sources older than 3.15.1: Python''s remainder of the two lengths, with anything but a timedelta declined, an int too. mod_length gives a - b*floor(a/b) in normal form and proves that it always returns, so both unreached overflow branches are dead. mod_zero fixes the class of the error and not its message. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:49.07452163Z
audit: pass
covers: 259022dd915bc160
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
