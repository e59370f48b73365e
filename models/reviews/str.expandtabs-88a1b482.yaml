version: 1
function: str.expandtabs
model: Models.expandtabs
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with the tab expansion loop in a fork's copy of unicodeobject.c; the early return for a text without tabs and the check for a result longer than sys.maxsize are left out. The statements fix the result by tab stops. The default tab size is not modelled, and sizes above 1000 are outside the domain, though I confirmed OverflowError at 2**31 on 3.15.1.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:08.787448633Z
audit: pass
covers: 0675dc73ab4d0d55
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
