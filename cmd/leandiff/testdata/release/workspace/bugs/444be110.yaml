id: 444be110
title: operator.floordiv(0, 0) differs from its model
priority: P4
kind: divergence
state: new
module: operator
files: []
functions:
  - operator.floordiv
summary: On operator.floordiv(0, 0), CPython raises ZeroDivisionError, the model raises ValueError.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 516.
maybe_intended: Not assessed.
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED 444be110
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import operator
      import sys
      import warnings

      def attempt(operator):
          function = operator.floordiv
          args = (0, 0)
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

      ending, result, args, caught = attempt(operator)
      seen = told(ending, result)

      expected = 'ValueError'
      if ending == 'ZeroDivisionError':
          return PRESENT, seen
      return GONE if ending.split(".")[-1] == expected.split(".")[-1] else UNKNOWN, seen


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " 444be110", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: raises ValueError('no quotient')
observed: raises ZeroDivisionError('division by zero')
promised_by: The model, as confirmed; see reason.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: Not searched.
lean: confirmed, in Wrong.lean
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-29
reason: It is confirmed only to have a record.
leandiff:
  version: 1
  name: operator.floordiv
  model: confirmed
  cause: CPython raises ZeroDivisionError, the model raises ValueError
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"0"},{"kind":"int","text":"0"}]}}]}'
