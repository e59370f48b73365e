version: 1
function: str.encode
model: Models.Utf8.encode
verdict: rejected
reviewer: review-model-3
model_labelled: true
reason: 'The model follows utf8_encoder in an older codecs.h, for UTF-8 and the eight built-in handlers, and the statements are true of it. But encode_each cites codecs.rst for more than it promises: it says that namereplace writes a surrogate as a backslash, u and four digits, while the documentation describes only the escape by name, and no fallback. Drop its promisedBy, or keep it on a corollary that leaves out namereplace.'
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-26T21:45:25.350458712Z
audit: pass
covers: 1c01e70ab823c9c7
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
