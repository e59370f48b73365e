version: 1
function: fractions.Fraction.__neg__
model: Models.Fraction.neg
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __neg__ and _from_coprime_ints in 3.15.1''s fractions.py: the numerator is negated and the denominator kept. neg_value gives 0 - a in Rat for every a, which also shows that the unreached side of fromCoprime cannot be taken. Subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:05.89635682Z
audit: pass
covers: 510f32a2c6080817
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
