version: 1
function: fractions.Fraction.__sub__
model: Models.Fraction.sub
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with _sub and forward in 3.15.1''s fractions.py: the three returns match, with the signs and operand order of the source. sub_rational gives the exact, reduced difference for every Fraction and int, which also rules out the unreached side of fromCoprime. The float and complex case is only a hand-over to the assumed float() and operator.sub. Subclasses, other registered numbers and the reflected method are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:00.782326118Z
audit: pass
covers: 37fbff9445152571
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
