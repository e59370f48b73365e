id: 1a4c7a79
call: abs(-1)
reason: The model is wrong on purpose.
leandiff:
  version: 1
  name: abs
  model: dismissed
  cause: the result differs
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"-1"}]}}]}'
