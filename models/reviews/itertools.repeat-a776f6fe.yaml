version: 1
function: itertools.repeat
model: Models.repeated
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with repeat_new and repeat_next in a C source older than 3.15.1: -1 for an omitted times, a given negative one clamped to 0, and the decrement only above 0. The statements give every step for omitted, in-range and overflowing times, so their hypotheses leave no int out. Left out are a times that is no int, allocation failure, __length_hint__, repr and threads; Py_ssize_t is 64 bits.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:42:57.370691794Z
audit: pass
covers: 5969ccf94b41d0be
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
