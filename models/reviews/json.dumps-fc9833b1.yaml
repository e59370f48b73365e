version: 1
function: json.dumps
model: Models.Json.dumps
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with dumps and JSONEncoder in 3.15.1''s Lib, and with the encoder of a _json.c older than 3.15.1: the order of key kinds, key errors before value errors, empty containers, a dict whose keys are all skipped, indents and non-finite floats agree. The statements give the text as tokens and a separate layout, and loads reads it back for str keys without sort_keys, given a hypothesis that each finite float''s repr reads back. They share the model''s newline, indentText and inOrder, and sorted and float repr are assumed, so nothing proves that keys come out ascending. Left out: cls, tuples, frozendict, subclasses, cycles, RecursionError, an indent beyond Int8, a default that returns a container, and the ''when serializing'' notes on exceptions. bytes stands for every unsupported type.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:08.389958823Z
audit: pass
covers: b8dc04657f483dcf
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
