id: cde3d710
title: 'C BytesIO.write raises BufferError while a view exists, even if nothing is resized'
priority: P4
kind: twin
state: triaged
module: io
files: []
functions:
  - io.BytesIO(b'ab\ncd')
summary: On obj = io.BytesIO(b'ab\ncd'); view = obj.getbuffer(); obj.write(b''), in obj.write, C raises BufferError, the twin returns.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 38.
maybe_intended: 'Model-labelled: Possibly, since C refuses every write on purpose, but the documentation forbids only resizing and closing.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED cde3d710
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  from __future__ import annotations

  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import contextlib
      import io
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

      import sys

      TYPE_CHECKING = False
      if TYPE_CHECKING:
          from types import ModuleType

      # For each module that falls back on Python code, the C module that it prefers.
      ACCELERATORS = {
          "quopri": "binascii", "xml": "_elementtree", "io": "_io",
          **{name: "_" + name for name in (
              "abc", "bisect", "collections", "datetime", "decimal", "functools", "heapq", "json", "operator", "pickle",
              "queue", "stat", "statistics", "zoneinfo")},
      }


      def twin(name: str) -> ModuleType:
          """Import a module afresh with its C module blocked, and return its top package. Others keep the usual one."""
          root = name.partition(".")[0]
          if root not in ACCELERATORS:
              return __import__(name)
          if root == "io":
              return __import__("_pyio")
          __import__("xml.etree.ElementTree" if root == "xml" else root)
          usual, accelerator = __import__(name), ACCELERATORS[root]
          if hasattr(usual, "is_twin"):
              return usual
          # What the fallback needs of its submodules must be imported while the block holds.
          inner = [other for other in sys.modules if other.startswith(root + ".") and root != "collections"]
          saved = sys.modules.get(accelerator)
          for other in (root, *inner):
              del sys.modules[other]
          sys.modules[accelerator] = None  # type: ignore[assignment]
          try:
              for other in (root, *inner):
                  __import__(other)
          finally:
              del sys.modules[accelerator]
              if saved:
                  sys.modules[accelerator] = saved
          fresh = sys.modules[root]
          # A class with no twin, such as deque, is still needed by the rest of the library.
          vars(fresh).update({key: item for key, item in vars(usual).items() if key not in vars(fresh)}, is_twin=True)
          return fresh

      options["lenient"] = True

      def same(a, b):
          """Unlike ==, this tells True from 1, -0.0 from 0.0, and a subclass from its base."""
          if type(a) is not type(b):
              return False
          if type(a) is tuple and a[:2] == b[:2] == (..., "<iterator>") and a[2][1] and b[2][1]:
              (name, message), (wanted, wanted_message) = a[2][1], b[2][1]
              return (same(a[2][0], b[2][0]) and name.split(".")[-1] == wanted.split(".")[-1]
                      and wanted_message in (None, message))
          if type(a) is dict:
              return same(list(a.items()), list(b.items()))
          if type(a) in (set, frozenset):
              return same(sorted(a, key=ascii), sorted(b, key=ascii))
          if type(a) in (list, tuple):
              return len(a) == len(b) and all(map(same, a, b))
          return repr(a) == repr(b) if type(a) is float else a == b

      def attempt(io):
          obj = io.BytesIO(b'ab\ncd')
          with contextlib.suppress(Exception):
              view = obj.getbuffer()
          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = obj.write(b'')
                  result = None if result is obj else result
                  result = observe(result)
              except TooLarge:
                  result = TooLarge()
              except (MemoryError, RecursionError):
                  raise
              except BaseException as error:
                  result, cls = error, type(error)
                  ending = cls.__name__
          return ending, result, observe(args), caught

      def told(ending, result):
          sys.set_int_max_str_digits(0)
          return ("returns " if ending == "returns" else "raises ") + ascii(result)

      ending, result, args, caught = attempt(io)
      other_ending, other, other_args, _ = attempt(twin("io"))
      seen = told(ending, result)

      seen += f" in C, and {told(other_ending, other)} in Python"
      if ending == other_ending and (ending != "returns" or same(result, other)):
          if same(args, other_args):
              return GONE, seen
          seen += f", and they leave the arguments as {args!a} and {other_args!a}"
      return PRESENT if ending == 'BufferError' else UNKNOWN, seen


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
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " cde3d710", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: 'As the twin, which gives: 0'
observed: 'raises BufferError(''Existing exports of data: object cannot be re-sized'')'
promised_by: 'PEP 399: a C accelerator behaves as its pure-Python twin does. Either may be the one at fault.'
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'gh-85269 (its PR 21792 is open)'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: io.BytesIO(b'ab\ncd')
  model: ""
  cause: in obj.write, C raises BufferError, the twin returns
  against: twin
  sequence: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"76696577203d206f626a2e6765746275666665722829"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e7772697465280029"},{"kind":"bytes"}]}]}]}]}}]}'
