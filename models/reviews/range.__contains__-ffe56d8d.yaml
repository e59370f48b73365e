version: 1
function: range.__contains__
model: Models.Range.contains
verdict: rejected
reviewer: review-model-5
model_labelled: true
reason: The model follows range_contains_long in an older rangeobject.c, and the statements fix it. But contains_error (Properties/Range.lean:99) cites stdtypes.rst for the claim that only a step of zero raises. The entry lets some features raise OverflowError on a range with values beyond sys.maxsize, and does not exempt membership, as in 2**64 in range(2**65). Drop that promisedBy, or keep it on a corollary with bounds within sys.maxsize. contains_items is promised as cited.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-27T11:23:37.13374535Z
audit: pass
covers: 559beb96353695a1
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
