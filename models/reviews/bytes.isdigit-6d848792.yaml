version: 1
function: bytes.isdigit
model: Models.Bytes.isdigit
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Matches _Py_bytes_isdigit in an older bytes_methods.c, but for the single-byte shortcut that the docstring names. The statement is the definition in stdtypes.rst, with the empty case.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:22.135185041Z
audit: pass
covers: f2514bfded51b4de
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
