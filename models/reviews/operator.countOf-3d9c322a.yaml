version: 1
function: operator.countOf
model: Models.countOf
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with the counting loop of _PySequence_IterSearch in copies of abstract.c of unknown version. The first statement fixes the count. The model takes a list and Lean's equality, so it says nothing of an __eq__ that raises, or of an item such as NaN that is counted by identity.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:47.94211268Z
audit: pass
covers: dd780ab11b8da582
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
