version: 1
function: float.as_integer_ratio
model: Models.asIntegerRatio
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Has the two errors and the final shift of float_as_integer_ratio_impl in copies of floatobject.c. It reduces the mantissa by halving where the C doubles, as the docstring says. The statements fix the ratio. They share FloatParts.ofFloat with the model, so the decoding is not proven; I checked its formula against 3.15.1 at every finite exponent.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:33.847711925Z
audit: pass
covers: 3f6c7b75e0ad0563
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
