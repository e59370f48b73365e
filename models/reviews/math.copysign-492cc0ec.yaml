version: 1
function: math.copysign
model: Models.Math.copySign
verdict: rejected
reviewer: review-model-5
model_labelled: true
reason: The model is C's copysign on bits, and the statements fix it. But copySign_magnitude (Properties/Math.lean:56) cites math.rst for all 63 low bits of every x. That includes the payload and quiet bit of a NaN, as in the example 0xfff0000000000001. The entry promises only the magnitude, and the same page says that behavior for signaling NaNs is unspecified. copySign_sign likewise covers a signaling x or y. Drop both promisedBy, or keep them on corollaries that leave out NaNs.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-27T11:23:35.40171136Z
audit: pass
covers: f51cbcdedf1b6b7c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
