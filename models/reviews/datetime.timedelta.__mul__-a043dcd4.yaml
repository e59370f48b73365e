version: 1
function: datetime.timedelta.__mul__
model: Models.Timedelta.mul
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_multiply, multiply_int_timedelta, multiply_truedivide_timedelta_float and microseconds_to_delta_ex in C sources older than 3.15.1, with both overflows: days beyond a C int, then beyond 999999999. I did not read _PyLong_DivmodNear or the C of as_integer_ratio; divideNearest follows divide_nearest''s contract of half to even. The statements give the exact product with an int, one rounding of the exact rational product with a finite float, and the error classes for infinity and NaN. By their place, the unreached lines of delta_multiply and microseconds_to_delta_ex serve __rmul__ and a bad divmod, which are left out. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:45.6770196Z
audit: pass
covers: 0334c3c5a975b37a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
