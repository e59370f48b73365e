version: 1
function: heapq.heappush
model: Models.heappush
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'Follows _heapq_heappush_impl and siftdown in a copy of _heapqmodule.c from before 3.15: append, then swap with the parent while strictly less. The statements give the permutation and the heap invariant, and fix every position of any list, heap or not, by the path to the root. Items are integers, so the branches for a comparison that raises or resizes the list cannot be reached, and nothing is said of them or of the order of equal items.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:32.707235176Z
audit: pass
covers: de503fa9536cbea0
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
