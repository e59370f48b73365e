version: 1
function: fractions.Fraction.__bool__
model: Models.Fraction.isTrue
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __bool__ in 3.15.1''s fractions.py, which is bool of the numerator. isTrue_value states it of the rational''s value: false just for zero, with no hypothesis. Numerators that are no plain int, for which the source calls bool(), are outside the type.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:13.242175683Z
audit: pass
covers: a9bf0563bcec7c9a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
