version: 1
function: bytes.swapcase
model: Models.Bytes.swapcase
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Has the three branches of _Py_bytes_swapcase in an older bytes_methods.c, and stdtypes.rst promises both the exchange of letters and that swapping twice gives the bytes back. The two unreached branches are tests in toUpper and toLower that swapcase has already made.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:21.702885485Z
audit: pass
covers: 9632a8c49c1fe337
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
