version: 1
function: shlex.quote
model: Models.Shlex.quote
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with quote in shlex.py of 3.15.1: the test for a false value comes before the type check, safe_chars is the same set, and the replacement is the same. The statements give the safe set by ranges and the quoted form by cutting at single quotes, neither by the model''s helpers, and split_quote shows that split reads the result as that one word. They determine the model, but for the TypeError''s message. Arguments are str, None, int or bytes. Nothing is said of how a real shell reads the result.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:19.931134868Z
audit: pass
covers: db6436fd435edba9
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
