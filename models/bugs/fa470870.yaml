id: fa470870
title: '_pydatetime''s datetime.fromisoformat accepts a separator with no time after it'
priority: P4
kind: twin
state: triaged
module: datetime
files: []
functions:
  - datetime.datetime.fromisoformat
summary: On datetime.datetime.fromisoformat('00010101a'), C raises ValueError, the twin returns.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 9.
maybe_intended: 'Model-labelled: Unlikely, since the text is not ISO 8601 and C refuses it.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED fa470870
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  from __future__ import annotations

  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import datetime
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

      def attempt(datetime):
          function = datetime.datetime.fromisoformat
          args = ('00010101a',)
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = function(*args)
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

      ending, result, args, caught = attempt(datetime)
      other_ending, other, other_args, _ = attempt(twin("datetime"))
      seen = told(ending, result)

      seen += f" in C, and {told(other_ending, other)} in Python"
      if ending == other_ending and (ending != "returns" or same(result, other)):
          if same(args, other_args):
              return GONE, seen
          seen += f", and they leave the arguments as {args!a} and {other_args!a}"
      return PRESENT if ending == 'ValueError' else UNKNOWN, seen


  try:
      status, seen = check()
  except BaseException as error:
      status, seen = UNKNOWN, f"cannot be checked: {error!a}"
  # The marker is in halves, so that no traceback can show it.
  marker = "REPRO" + "DUCED"
  print("The call", seen.replace(marker, marker.lower())[:1000])
  print([marker + " fa470870", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: 'As the twin, which gives: <datetime ''datetime.datetime(1, 1, 1, 0, 0)''>'
observed: 'raises ValueError(''Invalid isoformat string: \''00010101a\'''')'
promised_by: 'PEP 399: a C accelerator behaves as its pure-Python twin does. Either may be the one at fault.'
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'gh-107779 (open), in a comment'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: datetime.datetime.fromisoformat
  model: ""
  cause: C raises ValueError, the twin returns
  against: twin
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"str","text":"303030313031303161"}]}}]}'
