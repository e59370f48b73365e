id: b5328415
title: 'OrderedDict.popitem and OrderedDict.pop crash after dict.clear'
priority: P2
kind: crash
state: triaged
module: collections
files: []
functions:
  - collections.OrderedDict(a=1, b=2)
summary: On obj = collections.OrderedDict(a=1, b=2); dict.clear(obj); obj.popitem(), in obj.popitem, CPython dies with SIGSEGV.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 39.
maybe_intended: 'Model-labelled: No, since Python code should never crash the interpreter.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED b5328415
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import collections
      import sys
      import warnings

      def attempt(collections):
          obj = collections.OrderedDict(a=1, b=2)
          dict.clear(obj)
          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = obj.popitem()
                  result = None if result is obj else result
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

      ending, result, args, caught = attempt(collections)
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
                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=6 + 30, check=False).returncode
          except subprocess.TimeoutExpired as expired:
              return UNKNOWN, f"does not return in {expired.timeout:.0f} s"
          if os.path.exists(verdict):
              with open(verdict, "rb") as file:
                  return marshal.load(file)
      seen = f"dies with {signal.Signals(-code).name if code < 0 else f'exit code {code}'}"
      faults = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE", 'SIGSEGV')
      return PRESENT if seen.endswith(faults) else UNKNOWN, seen


  try:
      status, seen = check_in_child()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " b5328415", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns or raises.
observed: 'crashed: SIGSEGV'
promised_by: Python code does not crash the interpreter.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'related: gh-154817 (open), a crash in pop when the order has a key that the dict does not find'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: collections.OrderedDict(a=1, b=2)
  model: ""
  cause: in obj.popitem, CPython dies with SIGSEGV
  against: allocator
  sequence: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"646963742e636c656172286f626a29"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e706f706974656d2829"}]}]}]}]}}]}'
