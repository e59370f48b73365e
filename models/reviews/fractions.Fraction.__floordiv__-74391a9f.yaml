version: 1
function: fractions.Fraction.__floordiv__
model: Models.Fraction.floorDiv
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _floordiv and forward in 3.15.1''s fractions.py: a floor division of the cross products, with handle_complex false, so a complex is declined. The statements give the floor of the exact quotient as an int for either sign of divisor, and ZeroDivisionError by class for zero. A float divisor is only handed to the assumed float() and operator.floordiv. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:03.199203251Z
audit: pass
covers: b1d22eb9e458aba1
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
