version: 1
function: operator.neg
model: negated
verdict: accepted
reviewer: reviewer
model_labelled: true
reason: Only the negation of n adds up to zero with n.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-29T03:06:12.651299078Z
audit: pass
covers: 622415078e9c8b69
authors:
  - author
