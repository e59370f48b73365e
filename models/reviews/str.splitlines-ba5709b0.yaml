version: 1
function: str.splitlines
model: Models.splitlines
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with STRINGLIB(splitlines) in a copy of split.h that may be older than 3.15; its reuse of a one-line text is left out. The statements fix the lines, but take the set of line breaks from the model's isLineBreak, which I checked against the table in stdtypes.rst and against 3.15.1 on every code point. The default of keepends is not modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:10.784921682Z
audit: pass
covers: bae0600d0148126e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
