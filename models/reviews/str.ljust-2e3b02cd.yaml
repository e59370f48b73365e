version: 1
function: str.ljust
model: Models.Str.ljust
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: 'Compared with unicode_ljust_impl and convert_uc in a fork''s copy of unicodeobject.c, and the promises with an older stdtypes.rst. The statements fix the result and the class of each error. Widths above 1000 are outside the domain: on 3.15.1 I confirmed OverflowError above sys.maxsize, and the statements assume that allocation succeeds.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:19.306178638Z
audit: pass
covers: b1e4a43c1fd3678d
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
