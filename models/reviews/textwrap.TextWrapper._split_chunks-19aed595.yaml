version: 1
function: textwrap.TextWrapper._split_chunks
model: Models.Textwrap.splitChunks
verdict: rejected
reviewer: review-model-15
model_labelled: true
reason: The model follows _split_chunks of 3.15.1, which splits the munged text. But splitChunks_chunked is that same composition, with the cuts given by Chunked, which calls the model's own atBreak and never looks inside it. It would still be proven, and the model determined, if atBreak were always false and 'a b' stayed one chunk. Cutting is all that this function adds to _munge_whitespace, and nothing says that a chunk is all whitespace or has none, which _wrap_chunks relies on. Once Chunked describes the cuts without the model's helpers, these statements can stay as they are.
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-31T11:53:20.663912535Z
audit: pass
covers: 412811e36e9b087b
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
