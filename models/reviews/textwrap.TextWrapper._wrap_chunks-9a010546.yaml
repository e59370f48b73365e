version: 1
function: textwrap.TextWrapper._wrap_chunks
model: Models.Textwrap.wrapChunks
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with _wrap_chunks and _handle_long_word in textwrap.py of 3.15.1, branch by branch, with the reversed leftover list. The two unreached branches are the fuel running out, which is proven impossible in the domain. Wrapped does not restate the loop: it gives the longest prefix that fits, the last usable hyphen and the placeholder''s place as relations, and lays rows out apart from max_lines. It does share dropLeading, dropTrailing, placeholderAlone, placeholderTooLarge and the indent''s room with the model, so the proofs do not check those short rules; I read them against the source. It is decided by running the model, so running it adds nothing to the comparison of the two. The model is determined but for messages. The domain, which the docstring states, leaves out an indent wider than the line when long words are broken: CPython can loop there, though it returns on many such inputs.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:22.44650401Z
audit: pass
covers: 74ccbf2f5b5b7d61
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
