version: 1
function: bytes.translate
model: Models.Bytes.translate
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: 'Follows bytes_translate_impl in a bytesobject.c from the development of 3.15: the length check, trans_table and deletion before mapping. The three statements cover every input, and stdtypes.rst promises the two that cite it. Of bytes-like arguments only bytes is modelled.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:23.294916307Z
audit: pass
covers: 93c62345399e58e7
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
