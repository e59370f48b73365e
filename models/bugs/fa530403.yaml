id: fa530403
title: BytesIO.write raises SystemError at a position just under sys.maxsize
priority: P3
kind: leak
state: triaged
module: io
files: []
functions:
  - io.BytesIO.write
summary: 'On (lambda position, data: (stream := io.BytesIO(), stream.seek(position), stream.write(data))[2])(9223372036854775806, b''a''), CPython raises SystemError.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 1.
maybe_intended: Not assessed.
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED fa530403
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import io
      import sys
      import warnings

      def attempt(io):
          function = eval('lambda position, data: (stream := io.BytesIO(), stream.seek(position), stream.write(data))[2]', dict(locals()))
          args = (9223372036854775806, b'a')
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = function(*args)
                  if hasattr(result, "__next__"):
                      result = [item for _, item in zip(range(200_001), result)]
              except (MemoryError, RecursionError):
                  raise
              except BaseException as error:
                  result, cls = error, type(error)
                  ending = cls.__name__
          return ending, result, args, caught

      def told(ending, result):
          sys.set_int_max_str_digits(0)
          return ("returns " if ending == "returns" else "raises ") + ascii(result)

      ending, result, args, caught = attempt(io)
      seen = told(ending, result)

      return PRESENT if ending == 'SystemError' else GONE, seen


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " fa530403", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns, or raises an exception that it means to.
observed: raises SystemError('Negative size passed to PyBytes_FromStringAndSize')
promised_by: The exception stands for a mistake inside the interpreter or its library.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: No report found. gh-141311 is about readinto at such a position.
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-27
leandiff:
  version: 1
  name: io.BytesIO.write
  model: ""
  cause: CPython raises SystemError
  call: 'lambda position, data: (stream := io.BytesIO(), stream.seek(position), stream.write(data))[2]'
  against: twin
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"9223372036854775806"},{"kind":"bytes","text":"61"}]}}]}'
