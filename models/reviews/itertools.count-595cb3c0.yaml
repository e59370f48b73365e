version: 1
function: itertools.count
model: Models.count
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with itertools_count_impl, count_next and count_nextlong in a C source older than 3.15.1. The choice of fast mode, the switch at sys.maxsize and the slow addition are all there, and 3.15.1 crosses sys.maxsize as the model does. count_next gives item n as start + n*step with no hypothesis. Ints only, as the docstring says: floats and other numbers, the TypeError for a non-number, allocation failure, repr and threads are left out. By their place, the unreached lines are that TypeError and the allocation failure.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:42:56.476617032Z
audit: pass
covers: c3fbc29af1c8dc82
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
