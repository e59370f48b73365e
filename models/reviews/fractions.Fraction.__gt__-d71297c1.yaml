version: 1
function: fractions.Fraction.__gt__
model: Models.Fraction.gt
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __gt__, _richcmp and from_float in 3.15.1''s fractions.py: operator.gt is passed for both ints and floats, with the operands in the source''s order. The statements give a > q on exact values, true for -inf, false for inf and one NaN, and NotImplemented for a complex or None. Other NaNs rest on Float''s own comparison. I did not read the C of as_integer_ratio, whose errors the guard makes unreachable. Subclasses and other registered numbers are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:11.376719948Z
audit: pass
covers: 94bb9ca3a3f4edc5
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
