id: ad49fc59
title: 'del bytearray[:n] corrupts the contents when an allocation fails'
priority: P3
kind: promise
state: triaged
module: builtins
files: []
functions:
  - bytearray.__delitem__
summary: 'On (lambda b, n: b.__delitem__(slice(n)))(bytearray(b''aaaa''), 3), a failed allocation leaves a state that the model does not allow.'
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 399.
maybe_intended: 'Model-labelled: Unlikely, since the array is left with contents that are neither the old nor the new.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED ad49fc59
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  from __future__ import annotations

  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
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


      TYPE_CHECKING = False
      if TYPE_CHECKING:
          from collections.abc import Callable
          from typing import Any

      MOST_ALLOCATIONS = 200
      # A call may get over a failure, so it has made all its allocations only after this many in a row did nothing.
      QUIET = 6


      def fail_each_allocation(prepare: Callable[[], tuple[Callable[..., Any], Any, Any]]) -> list[Any]:
          """Return each state that a MemoryError left a subject in. prepare gives a function, its arguments and that."""
          testcapi = __import__("_testcapi")
          fail, restore = testcapi.set_nomemory, testcapi.remove_mem_hooks
          states: dict[str, Any] = {}
          quiet = -1
          # The first call fails nothing, and gets imports and caches out of the way.
          for number in (1 << 30, *range(MOST_ALLOCATIONS)):
              function, args, subject = prepare()
              try:
                  fail(number, number + 1)
                  try:
                      function(*args)
                  finally:
                      restore()
              except MemoryError:
                  state, quiet = observe(subject), -1
                  states[str(__import__("marshal").dumps(state, 2))] = state
              except SystemError:
                  raise
              except Exception:  # It is the call's usual end.
                  pass
              if (quiet := quiet + 1) == QUIET:
                  break
          return list(states.values())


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

      def attempt():
          def prepare():
              function = eval('lambda b, n: b.__delitem__(slice(n))', dict(locals()))
              args = (bytearray(b'aaaa'), 3)
              return function, args, args[0] if args else None

          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = fail_each_allocation(prepare)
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

      allowed = list([(..., 'bytearray', b'aaaa'), (..., 'bytearray', b'a'), ])
      if ending != "returns":
          return UNKNOWN, seen
      wrong = [state for state in result if not any(same(state, right) for right in allowed)]
      return PRESENT if wrong else GONE, f"leaves its first argument as one of {result!a} when an allocation fails"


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
  print([marker + " ad49fc59", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: '[bytearray(b''aaaa''), bytearray(b''a'')]'
observed: '[bytearray(b''\xff\xff\xffa'')]'
promised_by: Doc/library/stdtypes.rst, Mutable Sequence Types
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'Known from the records of Broyojo/python-formalization (David Andrews); related: gh-157242 (closed), whose PR 157344 notes that del is not atomic on MemoryError'
lean: Models.deleteFront, in Models/Array.lean
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: bytearray.__delitem__
  model: Models.deleteFront
  cause: a failed allocation leaves a state that the model does not allow
  call: 'lambda b, n: b.__delitem__(slice(n))'
  fail_allocations: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"object","text":"bytearray","items":[{"kind":"bytes","text":"61616161"}]},{"kind":"int","text":"3"}]}}]}'
