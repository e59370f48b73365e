version: 1
function: posixpath.splitext
model: Models.PosixPath.splitext
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with splitext and genericpath._splitext of 3.15.1; the loop over leading dots is written as a search for any other character. The statements fix every result, with leading dots and dots in directories, as an older os.path.rst promises. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:36.381923379Z
audit: pass
covers: e3fcc90ff0ae2daa
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
