version: 1
function: range.index
model: Models.Range.index
verdict: rejected
reviewer: review-model-5
model_labelled: true
reason: The model follows range_index in copies of rangeobject.c, and the statements fix it. But index_error (Properties/Range.lean:121) cites Common Sequence Operations for the claim that every error is a ValueError. The entry for range lets some features raise OverflowError on values beyond sys.maxsize, as in range(2**65).index(2**64). It is also that entry, not the cited section, that covers a step of zero. Drop that promisedBy, or keep it on a corollary with a nonzero step and bounds within sys.maxsize. index_position is promised as cited.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-27T11:23:37.519308145Z
audit: pass
covers: 408255cd57e42a68
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
