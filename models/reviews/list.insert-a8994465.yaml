version: 1
function: list.insert
model: Models.listInsert
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with ins1 in an older listobject.c. The statements fix the list for every index by the slice assignment that an older stdtypes.rst promises, and give OverflowError beyond a Py_ssize_t. They assume that allocation succeeds.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:45.822979141Z
audit: pass
covers: 3d4c66a007f50efc
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
