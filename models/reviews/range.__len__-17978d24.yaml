version: 1
function: range.__len__
model: Models.Range.length
verdict: accepted
reviewer: review-model-6
model_labelled: true
reason: Follows compute_range_length and range_length in a recent copy of rangeobject.c, not the 3.15.1 tag, and validate_step in an older one (python/cpython 0049db81). The fast path for C longs is left out, as the docstring says, so it is only tested. The statements fix the length by the item formula, and the class of each error, on a 64-bit build. They no longer cite the documentation. Messages are only tested. The audit leaves nothing open.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:26:23.216259041Z
audit: pass
covers: 7518d1b4b40140a0
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
