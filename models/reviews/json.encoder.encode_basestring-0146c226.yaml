version: 1
function: json.encoder.encode_basestring
model: Models.Json.encodeBasestring
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with escape_unicode and escape_unicode_and_size of a _json.c older than 3.15.1: seven short escapes, four hexadecimal digits for other characters up to 0x1F, and everything else unchanged, lone surrogates too. The statements fix the result character by character from RFC 8259''s table of escapes, and scanstring reads back every result with no hypothesis. The OverflowError for a huge text and the TypeError for a non-str are left out; the unreached lines are in the argument wrapper.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:19.997119073Z
audit: pass
covers: 773630bed80b4334
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
