version: 1
function: int.from_bytes
model: Models.IntBits.fromBytes
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: 'Follows _PyLong_FromByteArray in an older longobject.c: the empty case, the sign test and the carry. The skipping of sign bytes, the packing into digits and the check for too long an input are left out. The statements are the equivalent code in the documentation, and fix every outcome. Defaults, iterables of ints and subclasses are not modelled.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:33.128174969Z
audit: pass
covers: 50437572f3abb80c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
