version: 1
function: fractions.Fraction.__ge__
model: Models.Fraction.ge
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __ge__, _richcmp and from_float in 3.15.1''s fractions.py: >= is applied directly and not as the negation of <, so a NaN gives false, which ge_not_finite proves for one NaN along with both infinities. The other statements give Rat''s >= against a Fraction, an int or a finite float''s exact value, and decline the rest. I did not read the C of as_integer_ratio, whose errors the guard makes unreachable. Subclasses and other registered numbers are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:12.382429973Z
audit: pass
covers: f7ffad2aaa400b66
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
