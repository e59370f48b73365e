version: 1
function: textwrap.TextWrapper._munge_whitespace
model: Models.Textwrap.mungeWhitespace
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with _munge_whitespace in textwrap.py of 3.15.1; I did not read the C of str.expandtabs. Tabs are expanded first, and then the six ASCII whitespace characters become spaces. The statement''s munged has the same two steps, and its second is nearly the model''s own line, as little else can be said of it. But it uses no helper of the model, and gives the hard part anew: a tab reaches the next multiple of tabsize, with the column read from the output since its last line ending. Sizes of 0 and below are covered, and so is the OverflowError for one below a C int. The model is determined but for that message. The domain leaves out sizes above 100, and so the overflow of a large positive one.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:18.910629919Z
audit: pass
covers: d846bce925a88064
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
