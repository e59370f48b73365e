version: 1
function: textwrap.fill
model: Models.Textwrap.fill
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with fill and TextWrapper.__init__ of 3.15.1: each option has its name and default, and reaches the wrapper unchanged. The statements give the paragraph as the lines of Wraps with line feeds between them, and the class of each refusal. Wraps describes filling and truncation apart from the model''s loop, but shares its break points, sentence ends, dropping of blank chunks and two rules for the placeholder, which only reading and the runs check. That lines fit and no text is lost is stated of textwrap.wrap, whose lines are the same, and not of the paragraph. The unreached branches are fuel, proven enough. Left out are messages, unknown keywords, tab sizes above 100, and an indent wider than the line when long words are broken. The classes of letters and digits are assumed.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:43.416910698Z
audit: pass
covers: dad9227c288a3d76
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
