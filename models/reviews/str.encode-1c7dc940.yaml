version: 1
function: str.encode
model: Models.Utf8.encode
verdict: rejected
reviewer: review-model-4
model_labelled: true
reason: The cause of the earlier rejection is gone. The model follows utf8_encoder in a copy of codecs.h from before 3.15, and a Python transcription of handle agrees with 3.15.1 on every surrogate under the eight handlers. But encode_raises also cites the Error Handlers of codecs.rst for more than a recent copy promises. It says that surrogateescape raises UnicodeEncodeError for U+D800, where the section describes that handler only from U+DC80 to U+DCFF; and it fixes that class for strict, where the section says UnicodeError or a subclass. Drop its promisedBy.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-26T23:56:42.02545706Z
audit: pass
covers: 161adb242b4a325e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
