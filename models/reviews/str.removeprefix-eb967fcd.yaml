version: 1
function: str.removeprefix
model: Models.Str.removeprefix
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with unicode_removeprefix_impl in a fork's copy of unicodeobject.c. The two statements cover a present and an absent prefix, and an older stdtypes.rst promises both.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:13.072709195Z
audit: pass
covers: a06bb25b92741dd4
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
