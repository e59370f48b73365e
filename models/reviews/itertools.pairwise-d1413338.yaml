version: 1
function: itertools.pairwise
model: Models.pairwise
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with a recent pairwise_next. The statements fix the pairs and how the iterator ends. It models one whole run over a finite source, so not laziness, re-entrant calls or calls after the end.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:50.048095098Z
audit: pass
covers: 9ebc9a3cb42efefe
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
