id: 5be2bce9
file: Models/BinasciiBase64.lean
call: '(lambda data, padded, wrapcol, newline, *alphabet: binascii.b2a_base64(data, padded=padded, wrapcol=wrapcol, newline=newline, **dict(zip([''alphabet''], alphabet))))(b''a'', True, 1, True)'
observed: b'YQ==\n'
counterexample:
  statement: |-
    ∀ (data : List UInt8) (wrapcol : Int) (r : List UInt8),
      0 < wrapcol →
        Models.Binascii.b2aBase64 data true wrapcol true LeanDiff.PyOptional.omitted = Except.ok r →
          ∀ (line : List UInt8), line ∈ List.splitOn 10 r → ↑line.length ≤ wrapcol
  meaning: 4f954f474aa1088c
  clause: 0
  drawn: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"bytes","text":"61"},{"kind":"int","text":"1"},{"kind":"bytes"}]}}]}'
  where: data = [97], wrapcol = 1, r = [89, 81, 61, 61, 10], line = [89, 81, 61, 61]
leandiff:
  version: 1
  name: binascii.b2a_base64
  model: Models.Binascii.b2aBase64
  cause: Models.Binascii.LinesFitWrapcol is false
  call: 'lambda data, padded, wrapcol, newline, *alphabet: binascii.b2a_base64(data, padded=padded, wrapcol=wrapcol, newline=newline, **dict(zip([''alphabet''], alphabet)))'
  property: Models.Binascii.LinesFitWrapcol
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"bytes","text":"61"},{"kind":"bool","text":"True"},{"kind":"int","text":"1"},{"kind":"bool","text":"True"}]}}]}'
