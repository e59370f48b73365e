version: 1
function: textwrap.TextWrapper._fix_sentence_endings
model: Models.Textwrap.fixSentenceEndings
verdict: rejected
reviewer: review-model-15
model_labelled: true
reason: 'The model follows the loop and sentence_end_re of 3.15.1. But the only statement, fixSentenceEndings_each, equates it with spaced, whose widened is the loop''s own test and replacement under another name: the chunk is one space, and the model''s endsSentence holds of the one before. It adds only that stepping by two skips nothing. The proof needs of endsSentence just that it is false of '''' and '' '', so it would stand if ''A.'' ended a sentence, or if nothing did. Say what ends a sentence without that helper: the chunk is any text, then a letter from a to z, then one of . ! ?, then at most one quotation mark.'
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-31T11:53:21.532888603Z
audit: pass
covers: eeff4bebae9b5738
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
