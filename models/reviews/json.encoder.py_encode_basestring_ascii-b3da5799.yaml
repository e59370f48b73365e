version: 1
function: json.encoder.py_encode_basestring_ascii
model: Models.Json.pyEncodeBasestringAscii
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with py_encode_basestring_ascii and ESCAPE_ASCII in 3.15.1: the table, the KeyError path below 0x10000, and the surrogate pair, with sums for the disjoint bitwise ors, agree. The domain and the hypothesis exclude only code points above 0x10FFFF, which no str has. It is proven equal to the separately written model of the C encoder, whose statements fix each character''s spelling. Arguments other than a str are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:18.016977409Z
audit: pass
covers: 268234114150001e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
