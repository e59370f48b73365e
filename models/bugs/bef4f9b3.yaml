id: bef4f9b3
title: 'date.fromisoformat ignores two characters after YYYYMMDD'
priority: P3
kind: promise
state: triaged
module: datetime
files: []
functions:
  - datetime.date.fromisoformat
summary: 'On (lambda text: datetime.date.fromisoformat(text) and None)(''00010101aa''), CPython returns, the model raises ValueError.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 13356.
maybe_intended: 'Model-labelled: Unlikely, since the documentation accepts only ISO 8601 dates.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED bef4f9b3
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import datetime
      import sys
      import warnings

      def attempt(datetime):
          function = eval('lambda text: datetime.date.fromisoformat(text) and None', dict(locals()))
          args = ('00010101aa',)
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

      ending, result, args, caught = attempt(datetime)
      seen = told(ending, result)

      expected = 'ValueError'
      if ending == 'returns':
          return PRESENT, seen
      return GONE if ending.split(".")[-1] == expected.split(".")[-1] else UNKNOWN, seen


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " bef4f9b3", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: raises ValueError (any message)
observed: None
promised_by: Doc/library/datetime.rst, date.fromisoformat
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'Known from the records of Broyojo/python-formalization (David Andrews); related: gh-152204 (open), on other malformed dates'
lean: Models.refusesOtherDates, in Models/Formats.lean
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: datetime.date.fromisoformat
  model: Models.refusesOtherDates
  cause: CPython returns, the model raises ValueError
  call: 'lambda text: datetime.date.fromisoformat(text) and None'
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"str","text":"30303031303130316161"}]}}]}'
