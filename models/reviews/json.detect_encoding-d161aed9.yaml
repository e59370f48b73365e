version: 1
function: json.detect_encoding
model: Models.Json.detectEncoding
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Follows detect_encoding in 3.15.1 branch by branch: UTF-32 marks before UTF-16 ones, the tests for four or more bytes and for exactly two, and utf-8 for lengths 0, 1 and 3. One statement fixes every result by tables of marks and zero patterns; the other shows that a text starting with two non-NUL ASCII characters is recognised in all five encodings. Only bytes is modelled, and nothing says that the bytes then decode.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:11.715342638Z
audit: pass
covers: 1cf65e4601bd8ca2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
