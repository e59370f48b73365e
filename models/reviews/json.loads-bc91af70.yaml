version: 1
function: json.loads
model: Models.Json.loads
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with loads and JSONDecoder in 3.15.1''s Lib, and with the scanner of a _json.c that predates array_hook; that hook was checked against decoder.py and by calls to 3.15.1. The BOM, backtracking in numbers, trailing commas, repeated keys, hook priority and error positions agree. Inductive grammars of good and bad texts fix every value and first fault, and show that the unreached fuel branches cannot occur. They reuse the model''s number, constant and array conversions, so an int''s value is stated independently only by the round trip. float and bytes.decode are assumed. Left out: cls, bytearray, keywords other than strict in **kw, hooks with state or that raise StopIteration, a changed digit limit, and RecursionError.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:10.669065864Z
audit: pass
covers: 04f260609c07410f
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
