version: 1
function: fractions.Fraction.__mod__
model: Models.Fraction.mod
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _mod and forward in 3.15.1''s fractions.py: the floored remainder of the cross products over da*db, and a complex declined. mkRat stands for the Fraction constructor, which is sound as that denominator is positive. mod_rational gives a - q*floor(a/q), which fixes the sign, and mod_zero the exception''s class. A float divisor is left to the assumed float() and operator.mod. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:04.343568914Z
audit: pass
covers: ed151fd052e5d2d1
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
