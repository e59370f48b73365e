"""What can be seen of a Python value, as plain data that keeps every exact type.

An instance of any class but the plain ones becomes ``(..., class, observed)``. For example, [bytearray(b"a")] becomes
[(..., "bytearray", b"a")], and iter([1]) becomes (..., "<iterator>", ([1], None)).

Reproducers carry a copy of this module, so it imports nothing of ours.
"""

from __future__ import annotations

import itertools

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

# These end a list that holds itself, and an endless iterator.
MAX_DEPTH = 100
MAX_ITEMS = 200_000
SCALARS = frozenset({type(None), bool, int, float, str, bytes})
BASES: tuple[type, ...] = (int, float, tuple, list, dict, set, frozenset)
# These stand for an argument that is left out, and for the very object that is the first. They are seen as they are.
OMITTED = (..., "<omitted>", None)
SELF = (..., "<self>", None)
# A lenient view leaves out what twins and versions differ in by design: modules, default reprs and messages.
options = {"lenient": False}
# Each of these is shown every exception that is described.
error_hooks: list[Callable[[BaseException], None]] = []
# The classes that the model has types for. Each has the text that stands for it, and the attributes that are read.
pyclasses: dict[type, tuple[str, tuple[str, ...]]] = {}
# For each attribute that an instance has lacked: its class's text, its name, and the names that the instance had.
lacks: list[tuple[str, str, list[str]]] = []


class TooLarge(Exception):
    """A value is too long or too deep to compare."""


class Endless(TooLarge):
    """An iterator has not ended after MAX_ITEMS items."""


def class_name(cls: type) -> str:
    """Return a class's name, with its module unless it is built in. The text is hashed into findings' ids."""
    if options["lenient"]:
        return cls.__name__
    if cls.__module__ == "builtins":
        return cls.__qualname__
    return f"{cls.__module__}.{cls.__qualname__}"


def scrub(text: str) -> str:
    """Remove memory addresses, which differ from run to run."""
    if " at 0x" not in text:
        return text
    import re  # Too slow an import for every start.

    return re.sub(r" at 0x[0-9a-f]{6,}(?=[>,;])", " at 0x...", text)


def describe(error: BaseException) -> tuple[str, str]:
    """Return the class and message of an exception or a warning."""
    for hook in error_hooks:
        hook(error)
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
        raise Endless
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
        if cls is tuple and value[0] is ... and value in (OMITTED, SELF):
            return value
        items = [observe(item, depth + 1) for item in value]
        if cls is list or cls is tuple or hashable(items):
            return cls(items)
        return (..., cls.__name__, items)
    if cls is dict:
        pairs = [(observe(k, depth + 1), observe(v, depth + 1)) for k, v in value.items()]
        return dict(pairs) if hashable([k for k, _ in pairs]) else (..., "dict", pairs)
    if cls in pyclasses:
        return read_fields(value, *pyclasses[cls], depth)
    if cls.__module__ == "hostile":
        return value.description
    is_stream = hasattr(cls, "readable")
    if hasattr(cls, "__next__") and not is_stream:
        return (..., "<iterator>", observe(drain(value), depth + 1))
    if options["lenient"] and cls.__name__.removesuffix("View").lower().endswith(("keys", "values", "items")):
        return (..., "view", observe(list(value), depth + 1))  # Each twin has classes of its own for these.
    return (..., class_name(cls), observe(contents(value), depth + 1))


def read_fields(instance: Any, text: str, names: tuple[str, ...], depth: int) -> Any:
    """Return an instance as some of its attributes. One that cannot be read is a value that no model has."""
    fields = []
    for name in names:
        try:
            field = getattr(instance, name)
        except (MemoryError, RecursionError):
            raise
        except Exception as error:
            if isinstance(error, AttributeError) and not hasattr(type(instance), name):
                lacks.append((text, name, dir(instance)))
            fields.append((..., "unreadable", describe(error)))
        else:
            fields.append(field if type(field) in SCALARS else observe(field, depth + 2))
    return (..., text, tuple(fields))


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
        is_default_repr = "<" in text
        return None if options["lenient"] and is_default_repr else text
    except Exception as failure:
        return f"<repr() raised {class_name(type(failure))}>"


def iterate(items: Iterable[Any], end: tuple[str, str]) -> Iterator[Any]:
    """Yield items, then raise the built-in exception that end describes."""
    import builtins

    yield from items
    name, message = end
    raise getattr(builtins, name)(message)
