version: 1
function: range.index
model: Models.Range.index
verdict: accepted
reviewer: review-model-6
model_labelled: true
reason: Follows range_index and range_contains_long in a recent copy of rangeobject.c, not the 3.15.1 tag, and validate_step in an older one (python/cpython 0049db81). Only an int is searched for, and the fast path for a step of 1 is left out, as the docstring says. The statements fix the position and when ValueError is raised. Only index_position cites the documentation, which promises it with the item formula of range; the 3.15 docs appear to have moved that page to Doc/builtins. Messages are only tested. The audit leaves nothing open.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:26:24.434759196Z
audit: pass
covers: e8c4b23856bf9a00
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
