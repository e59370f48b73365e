version: 1
function: fractions.Fraction.__abs__
model: Models.Fraction.abs
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __abs__ and _from_coprime_ints in 3.15.1''s fractions.py: natAbs of the numerator over the same denominator. abs_value states the result by the order of the rationals and not by the fields, with no hypothesis, so the undefined branch is dead. Subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:06.776929915Z
audit: pass
covers: bada55588b20b5e5
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
