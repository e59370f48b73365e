id: b580420a
title: 'Element.set crashes when the key''s __hash__ clears the element'
priority: P2
kind: crash
state: triaged
module: xml.etree.ElementTree
files: []
functions:
  - xml.etree.ElementTree.Element('a')
summary: On obj = xml.etree.ElementTree.Element('a'); obj.tag; obj.tag; obj.set(None, 0); obj.tag; obj.tag; obj.tag; obj.set(hostile('__hash__', ['clear'], -4), None), in obj.set, CPython dies with SIGSEGV.
likelihood: Not assessed. Generated inputs that hit it, biased to edge cases, numbered 1.
maybe_intended: 'Model-labelled: No, since Python code should never crash the interpreter.'
reproducer: |
  # If the fault is there, this exits 0 and its last line is: REPRODUCED b580420a
  # It exits 1 if the fault is gone, and 2 if it cannot tell.
  from __future__ import annotations

  PRESENT, GONE, UNKNOWN = 0, 1, 2


  def check():
      import sys
      import warnings
      import xml
      import xml.etree
      import xml.etree.ElementTree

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

      import marshal


      TYPE_CHECKING = False
      if TYPE_CHECKING:
          from collections.abc import Callable
          from typing import Any

      # What hooks act on: the arguments of the call, or the object of a sequence. And the call, to re-enter it.
      victims: list[Any] = []
      again: list[Callable[[], object]] = []

      GROWTH = 64
      # An object with one of these hooks gives its value. With any other, it is its value, as a subclass.
      CONVERSIONS = ("__index__", "__float__", "__bool__", "__buffer__", "__call__")
      LIES: dict[str, Callable[[Any], Any]] = {
          "__eq__": lambda truth: truth is not True,
          "__lt__": lambda truth: truth is not True,
          "__hash__": lambda _: 0,
          "__len__": lambda truth: truth + 100,
          "__iter__": lambda _: iter([None, 0, "a"]),
          "__index__": lambda truth: truth + 1000 if type(truth) is int else 0,
      }


      def call(function: Callable[..., Any], *args: Any, on: Any = None) -> Any:
          """Make a call in which hooks act on the other arguments, or on one object."""
          victims[:] = args if on is None else [on]
          again[:] = [lambda: function(*args)]
          try:
              return function(*args)
          finally:
              again.clear()


      def act(action: str, victim: Any) -> None:
          """Clear, grow or close an object, if it has a way to."""
          def first(*names: str) -> Any:
              return next((getattr(victim, name) for name in names if hasattr(type(victim), name)), None)

          if action == "clear" and (clear := first("clear")):
              clear()
          elif action == "clear" and (truncate := first("truncate")):
              truncate(0)
          elif action == "clear" and first("extend") and first("__delitem__"):
              del victim[:]
          elif action == "grow" and (extend := first("extend")):
              extend([victim[0]] * GROWTH if len(victim) else [])
          elif action == "grow" and isinstance(victim, (dict, set)):
              victim.update(dict.fromkeys(range(1000, 1000 + GROWTH)))
          elif action == "grow" and (write := first("write")):
              write("x" * 100_000 if hasattr(victim, "encoding") else bytes(100_000))
          elif action == "close" and (close := first("close", "release")):
              close()


      def hostile(hook: str, actions: list[str], value: Any) -> Any:
          """Return an object that stands for a value. Its hook takes the actions when it is first called."""
          description, pending, calls = (..., "<hostile>", (hook, actions, observe(value))), list(actions), [0]
          base = object if hook in CONVERSIONS or value is None or type(value) is bool else type(value)

          def method(self: Any, *args: Any) -> Any:
              calls[0] += 1
              while pending:
                  action = pending.pop(0)
                  if action == "raise":
                      raise ZeroDivisionError("from a hook")
                  if action == "reenter" and again:
                      again[0]()
                  for victim in victims:
                      if victim is not self:
                          act(action, victim)
              truth = value if hook in CONVERSIONS else getattr(base, hook)(self, *args)
              # A conversion that lies tells the truth once, as when a length is checked and then used.
              if "lie" in actions and hook in LIES and (calls[0] > 1 or hook not in CONVERSIONS):
                  return LIES[hook](truth)
              return memoryview(truth) if hook == "__buffer__" else truth

          # The usual hash and repr of an object hold its address, which would make answers vary.
          body: dict[str, Any] = {"description": description, "__module__": "hostile", "__hash__": base.__hash__}
          if base is object:
              body.update(__hash__=lambda _: 1, __repr__=lambda _: "hostile")
          if hook:
              body[hook] = method
          cls = type("Hostile", (base,), body)
          return cls() if base is object else cls(value)


      def table(rows: list[tuple[Any, Any]], otherwise: Any) -> Any:
          """Return a function of the rows (arguments, answer). An answer is (False, value), or (True, message) to raise."""
          description = (..., "<function>", observe((rows, otherwise)))
          keys = [marshal.dumps(observe(args), 2) for args, _ in rows]

          def answer(_self: object, *args: Any) -> Any:
              key = marshal.dumps(observe(args), 2)
              raises, value = rows[keys.index(key)][1] if key in keys else otherwise
              if raises:
                  raise ValueError(value)
              return value

          return type("Table", (), {"description": description, "__module__": "hostile", "__call__": answer})()


      def attempt(xml):
          obj = xml.etree.ElementTree.Element('a')
          victims[:] = [obj]
          obj.tag
          obj.tag
          obj.set(None, 0)
          obj.tag
          obj.tag
          obj.tag
          args = ()
          ending = "returns"
          with warnings.catch_warnings(record=True) as caught:
              warnings.simplefilter("always")
              try:
                  result = obj.set(hostile('__hash__', ['clear'], -4), None)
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

      ending, result, args, caught = attempt(xml)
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


  def check_in_child(allocator="debug"):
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
  print([marker + " b580420a", "The fault is gone.", "It cannot be told whether the fault is there."][status])
  raise SystemExit(status)
expected: It returns or raises.
observed: 'crashed: SIGSEGV'
promised_by: Python code does not crash the interpreter.
cause: Not investigated.
possible_fix: Not investigated.
duplicates: 'related: bpo-27946 (fixed by PR 29915), in Element.get'
lean: 'None: leandiff hunt found it.'
tested: cpython 3.15.1 | packaged by conda-forge | (main, Oct 21 2026, 19:28:50) [GCC 15.3.0] on linux, on 2026-12-25
leandiff:
  version: 1
  name: xml.etree.ElementTree.Element('a')
  model: ""
  cause: in obj.set, CPython dies with SIGSEGV
  against: allocator
  sequence: true
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"list","items":[{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e746167"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e746167"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e73657428002c200029"},{"kind":"None"},{"kind":"int","text":"0"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e746167"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e746167"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e746167"}]}]},{"kind":"object","text":"\u003cstatement\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"6f626a2e73657428002c200029"},{"kind":"object","text":"\u003chostile\u003e","items":[{"kind":"tuple","items":[{"kind":"str","text":"5f5f686173685f5f"},{"kind":"list","items":[{"kind":"str","text":"636c656172"}]},{"kind":"int","text":"-4"}]}]},{"kind":"None"}]}]}]}]}}]}'
