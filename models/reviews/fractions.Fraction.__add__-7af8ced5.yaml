version: 1
function: fractions.Fraction.__add__
model: Models.Fraction.add
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _add and forward in 3.15.1''s fractions.py: both gcd shortcuts, the general case and the five operand branches match. add_rational equates the result with Rat''s sum, so it is in lowest terms and the undefined branch of fromCoprime is dead. For a float or complex the statement only repeats the hand-over to the assumed float() and operator.add, and says nothing of rounding. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:42:59.869996038Z
audit: pass
covers: 8f64189517036aed
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
