version: 1
function: range.__contains__
model: Models.Range.contains
verdict: accepted
reviewer: review-model-6
model_labelled: true
reason: Follows range_contains_long in a recent copy of rangeobject.c, not the 3.15.1 tag, and validate_step in an older one (python/cpython 0049db81). Only an int is searched for, as the docstring says. The statements fix the answer by the item formula, and the class of the error. Only contains_items cites the documentation, whose entry for range promises it; the 3.15 docs appear to have moved that page to Doc/builtins. The message is only tested. The audit leaves nothing open.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:26:23.823715178Z
audit: pass
covers: "1761430882993102"
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
