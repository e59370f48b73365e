version: 1
function: range.__len__
model: Models.Range.length
verdict: rejected
reviewer: review-model-5
model_labelled: true
reason: The model follows compute_range_length and range_length in an older rangeobject.c, and the statements fix it. But both cite stdtypes.rst for more than it promises. It says only that len() may raise OverflowError for a range with values beyond sys.maxsize. length_first_gap (Properties/Range.lean:65) forbids a length above sys.maxsize, so it makes that a must. length_error (line 78) forbids the error for range(2**64, 2**64 + 1), where the entry allows it. Drop both promisedBy, or keep them on corollaries within the entry.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-27T11:23:36.570229085Z
audit: pass
covers: fa19334856a8368e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
