id: 155a50f6
title: 'bytearray.__init__ leaves an unset byte in the array when an item is out of range'
priority: P2
kind: allocator
state: triaged
module: builtins
files: []
functions:
  - bytearray(b'abcdef')
summary: On obj = bytearray(b'abcdef'); obj.__init__([-1]); obj.splitlines(), in obj.splitlines, the result differs.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 1.
maybe_intended: 'Model-labelled: No, since Python code should never see unset memory.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED 155a50f6
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  from __future__ import annotations

  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import contextlib
      import sys
      import warnings

      import itertools

      TYPE_CHECKING = False  # Importing typing would slow every start.
      if TYPE_CHECKING:
          from collections.abc import Iterable, Iterator
          from typing import Any

      MAX_DEPTH = 100
      MAX_ITEMS = 200_000
      SCALARS = frozenset({type(None), bool, int, float, str, bytes})
      BASES: tuple[type, ...] = (int, float, tuple, list, dict, set, frozenset)
      # A lenient view leaves out what twins and versions differ in by design: modules, default reprs and messages.
      options = {"lenient": False}


      class TooLarge(Exception):
          """A value is too long or too deep to compare."""


      def class_name(cls: type) -> str:
          """Return a class's name, with its module unless it is built in."""
          if options["lenient"]:
              return cls.__name__
          return cls.__qualname__ if cls.__module__ == "builtins" else f"{cls.__module__}.{cls.__qualname__}"


      def scrub(text: str) -> str:
          """Remove memory addresses, which differ from run to run."""
          if " at 0x" not in text:
              return text
          import re  # Too slow an import for every start.

          return re.sub(r" at 0x[0-9a-f]{6,}(?=[>,;])", " at 0x...", text)


      def describe(error: BaseException) -> tuple[str, str]:
          """Return the class and message of an exception or a warning."""
          try:
              message = str.__str__(str(error))
          except Exception as failure:
              message = f"<str() raised {class_name(type(failure))}>"
          return class_name(type(error)), scrub(message)


      def drain(iterator: Iterator[Any]) -> tuple[list[Any], tuple[str, str] | None]:
          """Return an iterator's items, and the exception that ended it."""
          items: list[Any] = []
          try:
              items.extend(itertools.islice(iterator, MAX_ITEMS + 1))
          except (MemoryError, RecursionError):
              raise
          except BaseException as error:
              name, message = describe(error)
              return items, (name, "" if options["lenient"] else message)
          if len(items) > MAX_ITEMS:
              raise TooLarge
          return items, None


      def observe(value: Any, depth: int = 0) -> Any:
          """Return a copy of a value that holds only plain types. An iterator is used up."""
          cls = type(value)
          if cls in SCALARS:
              return value
          if depth > MAX_DEPTH:
              raise TooLarge
          if cls is list or cls is tuple or cls is set or cls is frozenset:
              if SCALARS.issuperset(map(type, value)):
                  return cls(value)
              items = [observe(item, depth + 1) for item in value]
              return cls(items) if cls is list or cls is tuple or hashable(items) else (..., cls.__name__, items)
          if cls is dict:
              pairs = [(observe(k, depth + 1), observe(v, depth + 1)) for k, v in value.items()]
              return dict(pairs) if hashable([k for k, _ in pairs]) else (..., "dict", pairs)
          if cls.__module__ == "hostile":
              return value.description
          if hasattr(cls, "__next__") and not hasattr(cls, "readable"):
              return (..., "<iterator>", observe(drain(value), depth + 1))
          return (..., class_name(cls), observe(contents(value), depth + 1))


      def hashable(keys: list[Any]) -> bool:
          """Tell whether observed keys can still be keys, and are still distinct."""
          try:
              return len(set(keys)) == len(keys)
          except TypeError:
              return False


      def contents(value: Any) -> Any:
          """Return what an object holds if we know its class or its base, and else its repr."""
          name = f"{type(value).__module__}.{type(value).__qualname__}"
          if name == "array.array":
              return value.typecode, value.tolist()
          if name == "collections.deque":
              return list(value)
          if name.endswith("ElementTree.Element"):
              return value.tag, value.attrib, value.text, value.tail, list(value)
          if isinstance(value, complex):
              return value.real, value.imag
          if isinstance(value, (bytes, bytearray)):
              return bytes(memoryview(value))
          if isinstance(value, str):
              return str.__str__(value)
          for base in BASES:
              if isinstance(value, base):
                  return base(value)
          try:
              if hasattr(value, "readable") and hasattr(value, "getvalue"):
                  return None if value.closed else value.getvalue()
              text = scrub(str.__str__(repr(value)))
              return None if options["lenient"] and "<" in text else text
          except Exception as failure:
              return f"<repr() raised {class_name(type(failure))}>"


      def iterate(items: Iterable[Any], end: tuple[str, str]) -> Iterator[Any]:
          """Yield items, then raise the built-in exception that end describes."""
          import builtins

          yield from items
          raise getattr(builtins, end[0])(end[1])


      def attempt():
          obj = bytearray(b'abcdef')
          with contextlib.suppress(Exception):
              obj.__init__([-1])
          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = obj.splitlines()
                  result = None if result is obj else result
                  result = observe(result)
              except TooLarge:
                  result = TooLarge()
              except (MemoryError, RecursionError):
                  raise
              except BaseException as error:
                  result, cls = error, type(error)
                  ending = f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
          return ending, result, observe(args), caught

      def told(ending, result):
          sys.set_int_max_str_digits(0)
          return ("returns " if ending == "returns" else "raises ") + ascii(result)

      ending, result, args, caught = attempt()
      seen = told(ending, result)

      return GONE, scrub(f"{seen}, and leaves the arguments as {args!a}")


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
      return UNKNOWN, seen


  try:
      status, seen = check_in_child()
      debug_status, debug_seen = check_in_child("debug")
      status = UNKNOWN if UNKNOWN in (status, debug_status) else GONE if seen == debug_seen else PRESENT
      seen = f"{seen[:400]}; with the debug allocator it {debug_seen[:400]}"
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " 155a50f6", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: One answer under any allocator.
observed: '[bytearray(b''\xcd'')]'
promised_by: Python code does not read freed or uninitialized memory.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'no report found'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: bytearray(b'abcdef')
  model: ""
  cause: in obj.splitlines, the result differs
  against: allocator
  sequence: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e5f5f696e69745f5f280029"},{"kind":"list","items":[{"kind":"int","text":"-1"}]}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e73706c69746c696e65732829"}]}]}]}]}}]}'
