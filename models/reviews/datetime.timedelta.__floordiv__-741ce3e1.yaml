version: 1
function: datetime.timedelta.__floordiv__
model: Models.Timedelta.floorDiv
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_divide, divide_timedelta_int, divide_timedelta_timedelta and microseconds_to_delta_ex in C sources older than 3.15.1: floor division of microseconds, a timedelta for an int divisor, an int for a timedelta, and a float declined. The statements use the floor of the rational quotient, and cover both zeros and the overflow of timedelta.max // -1, by class. A quotient is no larger than the dividend, so the unreached C int overflow cannot happen. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:47.384760351Z
audit: pass
covers: 228979d7976de638
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
