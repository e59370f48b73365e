version: 1
function: round
model: Models.round
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows the branch without ndigits of float___round___impl in copies of floatobject.c, in exact integers instead of C doubles. The statements fix the nearest integer, ties to even, and both errors. They share FloatParts.ofFloat with the model, so the decoding is not proven; I checked its formula against 3.15.1 at every finite exponent. Other types and ndigits are not modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:34.204546731Z
audit: pass
covers: 20ac47eb907b4eea
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
