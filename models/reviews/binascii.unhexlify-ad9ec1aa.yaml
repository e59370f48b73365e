version: 1
function: binascii.unhexlify
model: Models.Binascii.unhexlify
verdict: rejected
reviewer: review-model-3
model_labelled: true
reason: 'The model agrees with 3.15.1 on the cases I tried, though I could read binascii_a2b_hex_impl only from before ignorechars. But unhexlify_accepts cites binascii.rst for more than it promises: the statement says that unhexlify(''abb'', ignorechars=b''a'') fails, since a digit is never ignored, while the documentation calls ignorechars the characters to ignore, with no exception for digits. Drop its promisedBy, or assume that ignorechars holds no digit.'
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-26T21:45:24.228955795Z
audit: pass
covers: f1c0ce46d12d43e4
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
