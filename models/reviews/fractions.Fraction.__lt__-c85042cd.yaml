version: 1
function: fractions.Fraction.__lt__
model: Models.Fraction.lt
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __lt__, _richcmp and from_float in 3.15.1''s fractions.py: cross products under <, with the second call for a finite float inlined. The statements give Rat''s strict order against a Fraction, an int or a float''s exact value; true for inf, false for -inf and one NaN. Other NaNs rest on Float''s own 0.0 < x. A complex or None is declined. I did not read the C of as_integer_ratio, whose errors the guard makes unreachable. Subclasses and other registered numbers are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:09.069256067Z
audit: pass
covers: 036a1f492422367f
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
