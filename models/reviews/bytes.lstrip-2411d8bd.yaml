version: 1
function: bytes.lstrip
model: Models.Bytes.lstrip
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Matches the left-hand loops of do_xstrip and do_strip, and do_argstrip, in a bytesobject.c from the development of 3.15. The two statements together fix the result, and stdtypes.rst promises both, with the same six whitespace bytes. Of bytes-like arguments only bytes is modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:22.856179819Z
audit: pass
covers: 6c7f4c75cc905bcb
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
