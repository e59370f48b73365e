version: 1
function: binascii.b2a_base64
model: Models.Binascii.b2aBase64
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Follows binascii_b2a_base64_impl in a copy from the development of 3.15 that has wrapcol; padded, alphabet and the order of the errors were checked on 3.15.1 only. The proven statements fix every outcome, by bit positions and not by the groups of the code. binascii.rst does promise LinesFitWrapcol, which fails only for a wrapcol of 1 to 3, where CPython rounds up to 4 on purpose and tests that it does.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:24.70080526Z
audit: pass
covers: 7ccb00fde77e74d1
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
