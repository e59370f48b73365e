version: 1
function: functools.reduce
model: Models.reduce
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with _functools_reduce_impl and its docstring in a recent _functoolsmodule.c. The statements fix every outcome by induction, with the order of the arguments and the first exception. The items are a list and the function is pure, so an iterable that raises and side effects are not modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:48.989032923Z
audit: pass
covers: f852b6ae13681858
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
