version: 1
function: str.zfill
model: Models.Str.zfill
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: 'Compared with unicode_zfill_impl in a fork''s copy of unicodeobject.c, and the promises with an older stdtypes.rst. The statements fix the result for signed, unsigned and empty texts. Widths above 1000 are outside the domain: on 3.15.1 I confirmed OverflowError above sys.maxsize, and the statements assume that allocation succeeds.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:26.000490163Z
audit: pass
covers: 2045012b89a502cc
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
