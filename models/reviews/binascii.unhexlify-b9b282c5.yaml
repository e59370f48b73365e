version: 1
function: binascii.unhexlify
model: Models.Binascii.unhexlify
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'The cause of the earlier rejection is gone: no statement cites the documentation now, and unhexlify_digits says that a digit counts even among ignorechars. I could read binascii_a2b_hex_impl only from before ignorechars, and the signature from a later argument parser. So I compared a Python transcription of the loop with 3.15.1, messages included, on 183,184 short byte strings, among them every byte against every single ignored byte, and found no difference. The statements fix when a call succeeds, its bytes, and the class of each exception.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:33.124859979Z
audit: pass
covers: 44743465a7c5dd06
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
