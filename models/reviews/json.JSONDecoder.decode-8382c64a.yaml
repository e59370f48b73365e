version: 1
function: json.JSONDecoder.decode
model: Models.Json.decodeText
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with decode and raw_decode in 3.15.1 and the scanner of an older _json.c: white space, Extra data, Expecting value for StopIteration, and a BOM as an ordinary fault agree. The grammars of good and bad texts fix each value, message and position. The decoder has only strict, as the docstring says, which explains the unreached hook branches; the fuel is proven sufficient. float is assumed, and the grammar reuses the model''s readInt for an int''s value and the 4300-digit limit. Hooks, the _w argument and RecursionError are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:12.940899582Z
audit: pass
covers: 54d6d459f6fedf87
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
