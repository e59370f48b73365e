id: 2729e57b
title: 'An OrderedDict emptied by dict.popitem yields its last key forever'
priority: P3
kind: hang
state: triaged
module: collections
files: []
functions:
  - collections.OrderedDict(a=1, b=2)
summary: On obj = collections.OrderedDict(a=1, b=2); dict.popitem(obj); dict.popitem(obj); dict.fromkeys(obj), in dict.fromkeys(obj), CPython does not return.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 1.
maybe_intended: 'Model-labelled: Possibly tolerated, since dict''s methods bypass the order, but iteration should end or raise.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED 2729e57b
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import collections
      import sys
      import warnings

      def attempt(collections):
          obj = collections.OrderedDict(a=1, b=2)
          dict.popitem(obj)
          dict.popitem(obj)
          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = dict.fromkeys(obj)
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
  print([marker + " 2729e57b", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns or raises.
observed: did not return
promised_by: A call on a small input ends.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'no report found'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: collections.OrderedDict(a=1, b=2)
  model: ""
  cause: in dict.fromkeys(obj), CPython does not return
  against: allocator
  sequence: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"646963742e706f706974656d286f626a29"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"646963742e706f706974656d286f626a29"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"646963742e66726f6d6b657973286f626a29"}]}]}]}]}}]}'
