id: b31dd6a8
title: 'textwrap.wrap never returns on a leading blank when the indent is wider than the width'
priority: P3
kind: hang
state: triaged
module: textwrap
files: []
functions:
  - textwrap.wrap
summary: 'On (lambda t, w, i: textwrap.wrap(t, w, initial_indent=i))('' '', 2, ''8aa''), CPython does not return.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 8.
maybe_intended: 'Model-labelled: No, since a width that cannot be met should give an answer or an error.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED b31dd6a8
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import sys
      import textwrap
      import warnings

      def attempt(textwrap):
          function = eval('lambda t, w, i: textwrap.wrap(t, w, initial_indent=i)', dict(locals()))
          args = (' ', 2, '8aa')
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
                  ending = f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
          return ending, result, args, caught

      def told(ending, result):
          sys.set_int_max_str_digits(0)
          return ("returns " if ending == "returns" else "raises ") + ascii(result)

      ending, result, args, caught = attempt(textwrap)
      seen = told(ending, result)

      return GONE, seen


  CHILD = """
  import marshal, os, resource, sys, types
  resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
  if resource.getrlimit(resource.RLIMIT_AS)[1] not in range(1073741824):
      resource.setrlimit(resource.RLIMIT_AS, (1073741824, 1073741824))
  PRESENT, GONE, UNKNOWN = 0, 1, 2
  try:
      verdict = types.FunctionType(marshal.loads(sys.stdin.buffer.read()), globals())()
  except BaseException as error:
      verdict = UNKNOWN, f"cannot be checked: {error!a}"
  with open(sys.argv[1], "wb") as file:
      marshal.dump(verdict, file)
  os._exit(0)
  """


  def check_in_child(allocator="default"):
      import marshal
      import os
      import signal
      import subprocess
      import sys
      import tempfile

      with tempfile.TemporaryDirectory() as scratch:
          verdict = os.path.join(scratch, ".verdict")
          env = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
          env.update(PYTHONHASHSEED="0", PYTHONUTF8="1", TZ="UTC", LC_ALL="C.UTF-8", HOME=scratch, TMPDIR=scratch)
          env.update(PYTHONMALLOC=allocator)
          try:
              code = subprocess.run(
                  [sys.executable, "-S", "-c", CHILD, verdict], input=marshal.dumps(check.__code__), env=env, cwd=scratch,
                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=6, check=False).returncode
          except subprocess.TimeoutExpired as expired:
              return PRESENT, f"does not return in {expired.timeout:.0f} s"
          if os.path.exists(verdict):
              with open(verdict, "rb") as file:
                  return marshal.load(file)
      seen = f"dies with {signal.Signals(-code).name if code < 0 else f'exit code {code}'}"
      return UNKNOWN, seen


  try:
      status, seen = check_in_child()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " b31dd6a8", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns or raises.
observed: did not return
promised_by: A call on a small input ends.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'Known from the records of Broyojo/python-formalization (David Andrews)'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: textwrap.wrap
  model: ""
  cause: CPython does not return
  call: 'lambda t, w, i: textwrap.wrap(t, w, initial_indent=i)'
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"str","text":"20"},{"kind":"int","text":"2"},{"kind":"str","text":"386161"}]}}]}'
