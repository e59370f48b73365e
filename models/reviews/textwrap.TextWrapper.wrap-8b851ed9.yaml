version: 1
function: textwrap.TextWrapper.wrap
model: Models.Textwrap.TextWrapper.wrap
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: Compared with TextWrapper.wrap and all the methods and patterns under it in textwrap.py of 3.15.1. The statements say that lines are filled greedily, where a long word is cut and where max_lines truncates, by relations that are not the model's loop, and that a bad tab size is refused before a bad width or placeholder. They take from the model atBreak, endsSentence, the dropping of blank chunks and the rules for a placeholder that stands alone or is too large. So the model is determined only given those, which rest on reading and on the runs. That lines fit and no text is lost is stated only of textwrap.wrap, which calls this. The unreached branches are fuel, proven enough. Left out are messages, tab sizes above 100, an indent wider than the line when long words are broken, flags that are not bool, and subclasses; the classes of letters and digits are assumed.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:23.80886114Z
audit: pass
covers: 0acad8bcfb40ab81
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
