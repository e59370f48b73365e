version: 1
function: json.encoder.encode_basestring_ascii
model: Models.Json.encodeBasestringAscii
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with S_CHAR, ascii_escape_unichar and ascii_escape_unicode of a _json.c older than 3.15.1: the printable range, escaped DEL, short escapes, lower-case digits and surrogate pairs agree. The statements fix each character''s spelling through UTF-16 code units, with no hypothesis. The round trip excludes only a high surrogate directly before a low one, which really is read back as one character. The OverflowError for a huge text and the TypeError for a non-str are left out; the unreached lines are in the argument wrapper.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:22.063469851Z
audit: pass
covers: a5e3c09f529048a3
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
