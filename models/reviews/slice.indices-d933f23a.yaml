version: 1
function: slice.indices
model: Models.sliceIndices
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows _PySlice_GetLongIndices, compared with excerpts of 3.12 and of a fork. The statements fix each bound as the nearest one in range, say which positions lie between the two, and say when it raises. Messages are tested but not stated. Objects with __index__ are not modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:30.622051097Z
audit: pass
covers: b8963e0a3563ec1d
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
