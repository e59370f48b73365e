version: 1
function: fractions.Fraction.__mul__
model: Models.Fraction.mul
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _mul and forward in 3.15.1''s fractions.py: cancel is each of the two crosswise gcd steps, with its test for g > 1. mul_rational gives Rat''s product, zero included, so nothing is left to cancel. The value with a float or complex is left to the assumed float() and operator.mul; handleComplex is constant here, hence its unreached side. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:01.678857213Z
audit: pass
covers: 6abbfd96fade22e8
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
