version: 1
function: fractions.Fraction.__pos__
model: Models.Fraction.pos
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __pos__ and _from_coprime_ints in 3.15.1''s fractions.py: both fields are passed on unchanged. pos_value says that the result is a and never the undefined branch, which is all there is to say of the value. The method''s other purpose, turning a subclass instance into a plain Fraction, is outside the model''s type, as is object identity.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:05.183022105Z
audit: pass
covers: 017fb3b50f7ce8fc
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
