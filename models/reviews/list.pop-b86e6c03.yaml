version: 1
function: list.pop
model: Models.listPop
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with list_pop_impl in an older listobject.c, and the promise with an older stdtypes.rst. The statements fix the item and the list for an index from either end or none, and the class of each error, after which the list is unchanged.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:46.922091688Z
audit: pass
covers: 85b1e536001ceb79
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
