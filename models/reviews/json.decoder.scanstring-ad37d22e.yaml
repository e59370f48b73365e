version: 1
function: json.decoder.scanstring
model: Models.Json.scanstring
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with scanstring_unicode of a _json.c older than 3.15.1: bounds, control characters, escapes, surrogate pairs and error positions agree, except that the older C refuses a complete unicode escape at the very end of the text. Calls to 3.15.1 give Unterminated string there, as the model does. A grammar of good and bad strings fixes the result, the end index and the first fault, sharing only hexValue? and small definitions with the model, and both encoders are read back. The unreached branch carries a hook''s error, which a string cannot cause. An index beyond Int64 and arguments of other types are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:14.647567323Z
audit: pass
covers: 4a410ce037341a43
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
