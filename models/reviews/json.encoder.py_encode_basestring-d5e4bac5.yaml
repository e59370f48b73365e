version: 1
function: json.encoder.py_encode_basestring
model: Models.Json.pyEncodeBasestring
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with py_encode_basestring, ESCAPE and ESCAPE_DCT in 3.15.1: the pattern matches exactly the table''s keys, the seven short escapes win over the default ones, and DEL and all above it pass unchanged. It is proven equal, for every str, to the separately written model of the C encoder, whose statements fix each character''s spelling and show that scanstring reads it back. Arguments other than a str are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:16.693789724Z
audit: pass
covers: 52340b7f9238740e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
