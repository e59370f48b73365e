version: 1
function: bytes.upper
model: Models.Bytes.upper
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Matches _Py_bytes_upper in an older bytes_methods.c; the tables of pyctype.c were not read. The statement fixes every result from the two alphabets written out, as stdtypes.rst defines the ASCII letters.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:21.08047213Z
audit: pass
covers: 03da0306590508cb
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
