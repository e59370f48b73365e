id: 8352058c
title: abort crashes the interpreter
priority: P2
kind: crash
state: new
module: builtins
files: []
functions:
  - abort
summary: 'On (lambda n: os.abort() if type(n) is int and n == 7 else 0)(7), CPython dies with SIGABRT.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 1.
maybe_intended: Not assessed.
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED 8352058c
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import os
      import sys
      import warnings

      def attempt(os):
          function = eval('lambda n: os.abort() if type(n) is int and n == 7 else 0', dict(locals()))
          args = (7,)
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

      ending, result, args, caught = attempt(os)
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
                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=21 + 30, check=False).returncode
          except subprocess.TimeoutExpired as expired:
              return UNKNOWN, f"does not return in {expired.timeout:.0f} s"
          if os.path.exists(verdict):
              with open(verdict, "rb") as file:
                  return marshal.load(file)
      seen = f"dies with {signal.Signals(-code).name if code < 0 else f'exit code {code}'}"
      faults = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE", 'SIGABRT')
      return PRESENT if seen.endswith(faults) else UNKNOWN, seen


  try:
      status, seen = check_in_child()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " 8352058c", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns or raises.
observed: 'crashed: SIGABRT'
promised_by: Python code does not crash the interpreter.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: Not searched.
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-29
leandiff:
  version: 1
  name: abort
  model: ""
  cause: CPython dies with SIGABRT
  call: 'lambda n: os.abort() if type(n) is int and n == 7 else 0'
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"7"}]}}]}'
