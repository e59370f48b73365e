version: 1
function: textwrap.wrap
model: Models.Textwrap.wrap
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with wrap, the defaults of TextWrapper and the methods under it in textwrap.py of 3.15.1. wrap_fits and wrap_keeps say what a user relies on, without the model''s steps: no line passes the width if long words are broken and each indent leaves room, and without max_lines all but whitespace is kept in order. wrap_wraps adds greedy filling and truncation as relations. It takes the places where a line may break (atBreak), the ends of sentences, the dropping of blank chunks and two rules for the placeholder from the model, so a mistake in those would pass the proofs, and determined holds only given them. The unreached branches are fuel, proven enough. Left out are messages, tab sizes above 100, and an indent wider than the line when long words are broken, where CPython can loop. The classes of letters and digits are assumed.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:25.017571667Z
audit: pass
covers: e87becc1dd8dc950
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
