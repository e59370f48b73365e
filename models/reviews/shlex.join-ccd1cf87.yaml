version: 1
function: shlex.join
model: Models.Shlex.join
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared with join and quote in shlex.py of 3.15.1: each word is quoted, with one space between them. join_nil, join_one and join_more are close to that one line, and determine the model together with the statements about quote. What a user relies on is split_join, which is independent of it: split gives back any list of words, empty ones and those with quotes or # included, in POSIX mode with comments on or off. The argument is a list of str, so other iterables and the TypeError for another item are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:31.84000546Z
audit: pass
covers: 2c0530bfda67563d
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
