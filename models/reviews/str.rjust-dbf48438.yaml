version: 1
function: str.rjust
model: Models.Str.rjust
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: 'Compared with unicode_rjust_impl and convert_uc in a fork''s copy of unicodeobject.c, and the promises with an older stdtypes.rst. The statements fix the result and the class of each error. Widths above 1000 are outside the domain: on 3.15.1 I confirmed OverflowError above sys.maxsize, and the statements assume that allocation succeeds.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:21.254541978Z
audit: pass
covers: ef0e652d3a3260d2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
