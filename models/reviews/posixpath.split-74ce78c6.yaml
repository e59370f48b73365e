version: 1
function: posixpath.split
model: Models.PosixPath.split
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with split in 3.15.1's posixpath.py. The two statements fix head and tail for every path, as an older os.path.rst promises. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:33.833210507Z
audit: pass
covers: 38d1dca3b01c51d2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
