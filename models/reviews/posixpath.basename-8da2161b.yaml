version: 1
function: posixpath.basename
model: Models.PosixPath.basename
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with basename in 3.15.1's posixpath.py, and the promise with an older os.path.rst. Every path has the decomposition that the statement assumes, so it fixes every result. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:29.209067832Z
audit: pass
covers: 1842b3cc64df00bb
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
