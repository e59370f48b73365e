id: d201c6ee
title: sorted([0, -1]) breaks what is promised
priority: P3
kind: promise
state: new
module: builtins
files: []
functions:
  - sorted
summary: On sorted([0, -1]), the result differs.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 31943.
maybe_intended: Not assessed.
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED d201c6ee
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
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

      def attempt():
          function = sorted
          args = ([0, -1],)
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

      ending, result, args, caught = attempt()
      seen = told(ending, result)

      expected = [0, -1]
      if ending == "returns" and same(result, expected):
          return GONE, seen
      return PRESENT if ending == 'returns' else UNKNOWN, seen


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " d201c6ee", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: '[0, -1]'
observed: '[-1, 0]'
promised_by: a test
cause: Not investigated.
possible_fix: Not investigated.
duplicates: Not searched.
lean: promised, in Wrong.lean
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-29
leandiff:
  version: 1
  name: sorted
  model: promised
  cause: the result differs
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"int","text":"0"},{"kind":"int","text":"-1"}]}]}}]}'
