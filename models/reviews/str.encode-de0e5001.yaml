version: 1
function: str.encode
model: Models.Utf8.encode
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: 'The cause of the earlier rejection is gone: no statement cites the documentation. The model follows utf8_encoder in a copy of codecs.h from before 3.15, with the position of an error inside a run of surrogates. The statements fix the bytes by Lean''s own UTF-8, and when it raises. For the handlers that write escapes, bytesFor is close to the model''s own code. The message and position of an error are tested but not stated. Other encodings and registered handlers are not modelled.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:38.645758027Z
audit: pass
covers: e1a535f2d307f5d2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
