version: 1
function: list.sort
model: Models.Sorting.sort
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'I had no C of 3.15.1. I compared the model with list_sort_impl of an older listobject.c, and with another project''s C port of the recent count_run and binarysort, all of whose lines the runs reach in 3.15.1. A key that raises does so before anything is reversed or moved, so the list is put back as it was, as sort_raises says. sort_sorts gives the order and, for each key, the same items in the same order, which is stability and permutation at once, in reverse too. Neither names a helper of the algorithm, and they determine the model. The docstring states the limits: fewer than 64 ints, so no merging, and no comparison that raises or key that changes the list. The list''s looking empty during the sort is left out too.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:17.703171525Z
audit: pass
covers: bb766a6fc277d753
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
