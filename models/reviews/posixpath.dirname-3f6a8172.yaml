version: 1
function: posixpath.dirname
model: Models.PosixPath.dirname
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with dirname in 3.15.1's posixpath.py. The statements cover a head of only slashes, or none, and any other head, as an older os.path.rst promises by way of split. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:31.081927581Z
audit: pass
covers: f759c181b19f9102
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
