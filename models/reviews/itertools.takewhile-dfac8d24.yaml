version: 1
function: itertools.takewhile
model: Models.takewhile
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with a recent takewhile_next. The statements fix the items and how the iterator ends, for one whole run over a finite source with a pure predicate that returns a bool. They do not say how much of the source is consumed, and they count a StopIteration from the predicate as an error, which a Python caller sees as the normal end.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:57.519329312Z
audit: pass
covers: 540bd24e40e00ac5
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
