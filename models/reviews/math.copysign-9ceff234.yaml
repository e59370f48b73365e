version: 1
function: math.copysign
model: Models.Math.copySign
verdict: accepted
reviewer: review-model-6
model_labelled: true
reason: Compared with FUNC2(copysign) and math_2 in a recent copy of mathmodule.c, not the 3.15.1 tag. The model is C's copysign on bits. It omits the errno branches of math_2, which copysign cannot reach, and takes only floats. The two statements fix all 64 bits and no longer cite the documentation, so what they say of signaling NaNs is tested on this build and not promised. The audit leaves nothing open.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:26:22.467487251Z
audit: pass
covers: 4c39f799513401f3
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
