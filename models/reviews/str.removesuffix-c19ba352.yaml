version: 1
function: str.removesuffix
model: Models.Str.removesuffix
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with unicode_removesuffix_impl in a fork's copy of unicodeobject.c. The two statements cover a present and an absent suffix, the empty one included, and an older stdtypes.rst promises both.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:15.080253805Z
audit: pass
covers: 72a0472c88be8c72
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
