version: 1
function: fractions.Fraction.__truediv__
model: Models.Fraction.div
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _div and forward in 3.15.1''s fractions.py: the zero check comes first and has the source''s message, then the two cancellations and the sign flip. div_rational and div_zero together cover every Fraction and int divisor, with the exact quotient or ZeroDivisionError; no statement fixes the message. Float and complex divisors, their zeros included, are left to the assumed float() and operator.truediv. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:02.479402197Z
audit: pass
covers: 0df17bff8ca4be7a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
