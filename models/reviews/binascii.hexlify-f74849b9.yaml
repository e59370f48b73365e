version: 1
function: binascii.hexlify
model: Models.Binascii.hexlify
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Follows _Py_strhex_impl in a copy from the development of 3.15 that still takes a C int; the Py_ssize_t range and the order of the errors were checked on 3.15.1. The statements fix every positional call, but not bytes_per_sep given without sep. binascii.rst promises the digits and the grouping, and is silent on a bytes_per_sep of 0, which hexlify_groups also covers.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:23.777228889Z
audit: pass
covers: 924769bece8cd061
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
