version: 1
function: sorted
model: Models.Sorting.sorted
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'I had no C of 3.15.1. I compared sortItems with list_sort_impl of an older listobject.c, and countRun and binarySort with another project''s C port of the recent count_run and binarysort; I did not read builtin_sorted. Keys are computed in order before any reversal, an all-equal start joins a descending run, equal stretches keep their order, the turned run is extended, and insertion goes after equal keys. The statements use none of that: they give order, stability in both directions, permutation and the key''s first exception, and determine the model. As the docstring says, it covers only lists of fewer than 64 ints with int keys, so merging and galloping, other iterables and comparisons that raise are left out. Nothing is stated about how often the key is called.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:32.369143098Z
audit: pass
covers: 6341ad6539debaec
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
