version: 1
function: textwrap.TextWrapper.fill
model: Models.Textwrap.TextWrapper.fill
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: Compared with TextWrapper.fill of 3.15.1, which joins the lines of wrap with line feeds, and with the methods under it. Fills repeats that join, but of lines that Wraps describes by relations for greedy filling and truncation, not by the model's wrap. The same options are refused with the same classes. Wraps takes atBreak, endsSentence, the dropping of blank chunks and two rules for the placeholder from the model, so the proofs do not check those, and determined holds only given them. The unreached branches are fuel, proven enough. Left out are messages, tab sizes above 100, an indent wider than the line when long words are broken, and a subclass that overrides a step. The classes of letters and digits are assumed.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:42.163288555Z
audit: pass
covers: c8e6e4a196986d60
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
