version: 1
function: posixpath.isabs
model: Models.PosixPath.isabs
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with isabs in 3.15.1's posixpath.py. The statement is close to the definition, but it is all that os.path.rst promises on Unix. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:27.564816679Z
audit: pass
covers: b9d0a9333ef1a4dd
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
