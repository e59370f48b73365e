version: 1
function: fractions.Fraction.__eq__
model: Models.Fraction.eq
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __eq__ and from_float in 3.15.1''s fractions.py: the int shortcut, the fields of a Rational, a complex with zero imaginary part, 0.0 == b for a NaN or infinity, and NotImplemented otherwise. I did not read the C of as_integer_ratio, whose errors the guard makes unreachable. The statements give equality of exact values, with a finite float decoded from its bits. The non-finite case repeats the source''s comparison, and eq_not_finite evaluates it for both infinities and one NaN. bool, subclasses and other registered numbers are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:08.046337516Z
audit: pass
covers: db58d3fa8b211a52
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
