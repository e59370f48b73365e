version: 1
function: bytes.isascii
model: Models.Bytes.isascii
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Matches _Py_bytes_isascii in an older bytes_methods.c, but for the fast path by words that the docstring names. The statement is the definition in stdtypes.rst, with the empty case.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:22.516844212Z
audit: pass
covers: 6f87b2e4c474377c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
