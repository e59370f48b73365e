id: 5be2bce9
title: b2a_base64 writes lines of 4 characters for a wrapcol of 1 to 3
priority: P5
kind: property
state: triaged
module: binascii
files: []
functions:
  - binascii.b2a_base64
summary: 'binascii.b2a_base64(b''a'', wrapcol=1) gives b''YQ==\n'', though the documentation promises a newline after at most wrapcol characters.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 600.
maybe_intended: 'Model-labelled: Likely, since a review of gh-146434 asked for lines of whole groups. Then only the documentation is at fault.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED 5be2bce9
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      # The statement is false as long as all these calls answer as they did.
      def call_0():
          import binascii
          import sys
          import warnings

          def same(a, b):
              """Unlike ==, this tells True from 1, -0.0 from 0.0, and a subclass from its base."""
              if type(a) is not type(b):
                  return False
              if type(a) is dict:
                  return same(list(a.items()), list(b.items()))
              if type(a) in (set, frozenset):
                  return same(sorted(a, key=ascii), sorted(b, key=ascii))
              if type(a) in (list, tuple):
                  return len(a) == len(b) and all(map(same, a, b))
              return repr(a) == repr(b) if type(a) is float else a == b

          def attempt(binascii):
              function = eval('lambda data, padded, wrapcol, newline, *alphabet: binascii.b2a_base64(data, padded=padded, wrapcol=wrapcol, newline=newline, **dict(zip([\'alphabet\'], alphabet)))', dict(locals()))
              args = (b'a', True, 1, True)
              ending = "returns"
              with warnings.catch_warnings(record=True) as caught:
                  warnings.simplefilter("always")
                  try:
                      result = function(*args)
                  except (MemoryError, RecursionError):
                      raise
                  except BaseException as error:
                      result, cls = error, type(error)
                      ending = f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
              return ending, result, args, caught

          def told(ending, result):
              sys.set_int_max_str_digits(0)
              return ("returns " if ending == "returns" else "raises ") + ascii(result)

          ending, result, args, caught = attempt(binascii)
          seen = told(ending, result)

          is_same = ending.split(".")[-1] == 'returns'.split(".")[-1] and same(result, b'YQ==\n')
          return PRESENT if is_same else GONE, seen

      verdicts = [call_0(), ]
      return max(status for status, _ in verdicts), ", and then ".join(seen for _, seen in verdicts)


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " 5be2bce9", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: |-
  Models.Binascii.LinesFitWrapcol holds: ∀ (data : List UInt8) (wrapcol : Int) (r : List UInt8),
    0 < wrapcol →
      Models.Binascii.b2aBase64 data true wrapcol true LeanDiff.PyOptional.omitted = Except.ok r →
        ∀ (line : List UInt8), line ∈ List.splitOn 10 r → ↑line.length ≤ wrapcol
observed: b'YQ==\n'
promised_by: Doc/library/binascii.rst, b2a_base64
cause: Not investigated.
possible_fix: Not investigated.
duplicates: No report found.
lean: Models.Binascii.b2aBase64, in Models/BinasciiBase64.lean
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-26
leandiff:
  version: 1
  name: binascii.b2a_base64
  model: Models.Binascii.b2aBase64
  cause: Models.Binascii.LinesFitWrapcol is false
  call: 'lambda data, padded, wrapcol, newline, *alphabet: binascii.b2a_base64(data, padded=padded, wrapcol=wrapcol, newline=newline, **dict(zip([''alphabet''], alphabet)))'
  property: Models.Binascii.LinesFitWrapcol
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"bytes","text":"61"},{"kind":"bool","text":"True"},{"kind":"int","text":"1"},{"kind":"bool","text":"True"}]}}]}'
