version: 1
function: int.bit_length
model: Models.IntBits.intBitLength
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows _PyLong_NumBits in an older longobject.c, without its overflow check, which no int that fits in memory reaches. The statements are the documented bounds and the case of zero, and fix the result.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:32.49176204Z
audit: pass
covers: dd09bb65cdc98fad
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
