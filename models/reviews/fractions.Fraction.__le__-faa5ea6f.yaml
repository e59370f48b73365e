version: 1
function: fractions.Fraction.__le__
model: Models.Fraction.le
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __le__, _richcmp and from_float in 3.15.1''s fractions.py: <= on the cross products, and on 0.0 for a non-finite float. The statements give Rat''s <=, equal values included, with no rounding of a float, and evaluate both infinities and one NaN, which gives false. A complex is declined even on the real line, as in the source. I did not read the C of as_integer_ratio, whose errors the guard makes unreachable. Subclasses and other registered numbers are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:10.085779701Z
audit: pass
covers: 5fcf4df22639ef20
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
