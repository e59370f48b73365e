version: 1
function: posixpath.join
model: Models.PosixPath.join
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with join and genericpath._check_arg_types of 3.15.1; the call only spreads the parts, and the statements fix every outcome by induction on them. join_relative keeps slashes that a part already ends in, which is how I read the words 'exactly one directory separator' in an older os.path.rst. Only str and bytes are modelled, not os.PathLike.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:37.168931414Z
audit: pass
covers: 478fd61847a5e17c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
