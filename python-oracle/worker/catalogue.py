"""Lists the interpreter's public callables, and says which one a dotted name stands for.

An oracle calls these functions as it would any other, so imports run under its limits and its guard.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import linecache
import pkgutil
import sys

from guard import refusals
from places import LIBRARY, code_of, source_path
from resolve import Resolver, Unresolved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, ModuleType
    from typing import Any

# These are programs, tests or data, and importing some of them acts. Nothing here imports them.
PROGRAMS = frozenset({
    "antigravity", "this", "idlelib", "turtledemo", "test", "tests", "lib2to3", "distutils", "ensurepip", "pydoc_data",
    "__main__", "__hello__", "__phello__"})
# What is public in these is listed under another module's name.
SHADOWS = frozenset({"posix", "posixpath", "genericpath", "sre_compile", "sre_constants", "sre_parse"})
# The other modules of encodings are tables, each with the same few classes.
CODECS = ("encodings.idna", "encodings.punycode")
# A class itself stands for its constructors, and the others are the interpreter's own business.
UNLISTED_METHODS = frozenset({
    "__new__", "__init__", "__getattribute__", "__class_getitem__", "__init_subclass__", "__subclasshook__",
    "__annotate__", "__annotate_func__", "__del__"})


def modules(_: str) -> str:
    """Return the names of the public modules, as JSON. It imports none."""
    def walk(name: str) -> Iterator[str]:
        last = name.rpartition(".")[2]
        if not last.startswith("_") and last not in PROGRAMS:
            yield name
            for inner in pkgutil.iter_modules([LIBRARY + name.replace(".", "/")] if name != "encodings" else []):
                yield from walk(f"{name}.{inner.name}")

    found = {inner for name in sys.stdlib_module_names - SHADOWS for inner in walk(name)}
    return json.dumps(sorted({*found, *CODECS, "os.path", "collections.abc"}))


def callables(module_name: str) -> str:
    """Return a module's public functions, classes and their own methods, as JSON."""
    found = []
    # An ImportError is for a module of another platform, or one that this build lacks.
    with contextlib.suppress(ImportError):
        module = importlib.import_module(module_name)
        prefix = "" if module_name == "builtins" else module_name + "."
        for name, item in public_items(module):
            found.append(describe(prefix + name, module_name, module, item))
            for method in own_methods(item) if isinstance(item, type) else ():
                found.append(describe(f"{prefix}{name}.{method}", module_name, item, getattr(item, method)))
    refusals.clear()  # The import did without what it was refused.
    return json.dumps(found)


def locate(name: str, as_twin: bool = False) -> str:
    """Return what a dotted name stands for, as JSON. It is null if that is no callable."""
    parts = name.split(".")
    if not all(map(str.isidentifier, parts)) or parts[0] in PROGRAMS or "__main__" in parts:
        return "null"
    resolver = Resolver(as_twin)
    try:
        found = resolver.evaluate(name)
        parent = resolver.evaluate(".".join(parts[:-1]) or "builtins")
    except (Unresolved, SyntaxError):
        return "null"
    refusals.clear()
    inside = [".".join(parts[:i]) for i in range(len(parts) - 1, 0, -1)]
    module = next((path for path in inside if path in sys.modules), "builtins")
    return json.dumps(describe(name, module, parent, found) if callable(found) else None)


def public_items(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """Yield the functions and classes in __all__, or else those that the module did not take from a public one."""
    declared = getattr(module, "__all__", None)
    for name in sorted(set(dir(module) if declared is None else declared)):
        item = None if name.startswith("_") else getattr(module, name, None)
        if isinstance(item, type) or inspect.isroutine(item):
            owner = str(getattr(item, "__module__", None) or module.__name__)
            if declared is not None or module.__name__ == "builtins" or owner.startswith(("_", module.__name__)):
                yield name, item


def own_methods(cls: type) -> list[str]:
    """Return the methods that a class defines, or takes from a private base."""
    names = set()
    for base in cls.__mro__:
        is_private = base.__name__.startswith("_") or base.__module__.lstrip("_") == cls.__module__ != base.__module__
        if base is cls or is_private:
            names |= {name for name in vars(base) if is_method(cls, base, name)}
    return sorted(names)


def is_method(cls: type, base: type, name: str) -> bool:
    """Tell whether a base gives a class a public or a special method of this name."""
    is_wanted = not name.startswith("_") or (name.startswith("__") and name.endswith("__"))
    if not is_wanted or name in UNLISTED_METHODS or owner_of(cls, name) is not base:
        return False
    return inspect.isroutine(vars(base)[name]) and callable(getattr(cls, name, None))


def owner_of(cls: type, name: str) -> type | None:
    """Return the class that a class takes an attribute from."""
    return next((base for base in cls.__mro__ if name in vars(base)), None)


def identify(name: str, module: str, parent: Any, found: Any) -> tuple[str, str]:
    """Return a module and a qualified name that all of a callable's spellings share, and no other callable."""
    last = name.rpartition(".")[2]
    if isinstance(found, type):
        return str(found.__module__), found.__qualname__
    own_name = getattr(found, "__name__", last)
    if isinstance(parent, type) and (owner := owner_of(parent, last)):
        is_alias = vars(owner).get(own_name) is vars(owner)[last]
        return str(owner.__module__), f"{owner.__qualname__}.{own_name if is_alias else last}"
    own_module = str(getattr(found, "__module__", None))
    if getattr(sys.modules.get(own_module), own_name, None) is found:
        return own_module, own_name
    return module, name.removeprefix(module + ".")


def describe(name: str, module: str, parent: Any, found: Any) -> dict[str, Any]:
    """Return what package ledger calls a Callable."""
    owner, qualified = identify(name, module, parent, found)
    entry: dict[str, Any] = {"name": name, "module": module, "owner": owner, "qualified": qualified}
    code = code_of(found)
    if isinstance(found, type):
        entry["kind"] = "exception" if issubclass(found, BaseException) else "class"
        code = code_of(vars(found).get("__init__")) or code_of(vars(found).get("__new__"))
    if not code:
        parameters = getattr(found, "__text_signature__", None) or ""
        entry["signature"] = qualified.rpartition(".")[2] + " ".join(parameters.split())
        return entry
    entry["signature"] = f"{code.co_name}({', '.join(code.co_varnames[:code.co_argcount + code.co_kwonlyargcount])})"
    entry["python"] = True
    # The code of a closure serves other callables too, as may a constructor that is written outside its class.
    is_own = code.co_qualname.startswith(qualified + ".") if "kind" in entry else "<" not in code.co_qualname
    if is_own and (file := source_path(code.co_filename)):
        entry["code"] = {"file": file, "name": code.co_qualname, "line": line_of_def(file, code)}
        entry["endLine"] = max(line or 0 for _, line, _, _ in code.co_positions())
    return entry


def line_of_def(file: str, code: CodeType) -> int:
    """Return the line of a function's def, below its decorators."""
    first = code.co_firstlineno
    lines = enumerate(linecache.getlines(LIBRARY + file.removeprefix("Lib/"))[first - 1:], first)
    return next((number for number, line in lines if line.lstrip().startswith(("def ", "async def "))), first)
