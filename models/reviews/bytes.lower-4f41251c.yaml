version: 1
function: bytes.lower
model: Models.Bytes.lower
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Matches _Py_bytes_lower in an older bytes_methods.c; the tables of pyctype.c were not read. The statement fixes every result from the two alphabets written out, as stdtypes.rst promises.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:21.289081774Z
audit: pass
covers: 440e5789f1242eeb
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
