version: 1
function: html.escape
model: Models.Html.escape
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Makes the five replacements of escape in Lib/html/__init__.py of 3.15.1, in its order. escape_each fixes the result one character at a time, which rules out escaping twice, and html.rst promises escape_safe. quote is modelled as a bool only.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:24.901012541Z
audit: pass
covers: 9a0178481a1c9052
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
