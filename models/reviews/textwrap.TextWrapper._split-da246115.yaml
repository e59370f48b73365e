version: 1
function: textwrap.TextWrapper._split
model: Models.Textwrap.split
verdict: rejected
reviewer: review-model-15
model_labelled: true
reason: 'The model is right as far as I can tell: I compared atBreak with wordsep_re of 3.15.1, and a transcription of it cuts as CPython does on 27,720 short texts. But the only statement, split_chunked, says where the cuts are by calling atBreak (Properties/TextwrapChunks.lean:88), the helper that makes every decision of the model. No proof unfolds it, so the statement and split_determined hold just as well if atBreak is always false and ''a b'' is one chunk. All that is independent is that the chunks join to the text and none is empty. State the cuts without atBreak, its four tests or twoLetters: that each chunk is all whitespace or has none, that whitespace runs are whole, that without break_on_hyphens nothing else is cut, and the hyphen and em-dash cuts by the shape of the text around them.'
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-31T11:53:19.739361448Z
audit: pass
covers: c8099b6d639d460a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
