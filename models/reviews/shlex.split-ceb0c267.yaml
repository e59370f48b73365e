version: 1
function: shlex.split
model: Models.Shlex.split
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: Compared tokens with read_token, get_token and split in shlex.py of 3.15.1, state by state and in both modes. The branches that it drops need punctuation_chars, a source, debugging or whitespace_split off, which split never sets; the test for an empty token is indeed fixed by the state. Line coverage counts only split itself, so the lexer rests on that reading and on the runs. The statements give a grammar of words with spellings and values, not the state machine, and share with it only the character classes and afterLine. With the round trips through quote and join they cover empty words, unclosed quotes, a last backslash and a comment inside a word, and they determine the model. They leave open which of the two ValueError messages is raised. A stream in place of the text is left out.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:20.563982994Z
audit: pass
covers: 13f2ee009046fae8
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
