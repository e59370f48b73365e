"""Lists the interpreter's public callables, and says which one a dotted name stands for.

modules, callables and locate are services (see protocol.SERVICES). An oracle calls them as it would any other
function, so imports run under its limits and its guard.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import pkgutil
import sys

from guard import refusals
from places import LIBRARY, code_of, lines_from, source_path
from resolve import Resolver, Unresolved, is_standard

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
    found = {*CODECS, "os.path", "collections.abc"}
    for name in sys.stdlib_module_names - SHADOWS:
        found.update(public_modules(name))
    return json.dumps(sorted(found))


def public_modules(name: str) -> Iterator[str]:
    """Yield a module's name and those of the modules within it, as far as they are public."""
    last = name.rpartition(".")[2]
    if last.startswith("_") or last in PROGRAMS:
        return
    yield name
    if name == "encodings":
        return
    for inner in pkgutil.iter_modules([LIBRARY + name.replace(".", "/")]):
        yield from public_modules(f"{name}.{inner.name}")


def callables(module_name: str) -> str:
    """Return a module's public functions, classes and their own methods, as JSON."""
    found = []
    # An ImportError is for a module of another platform, or one that this build lacks.
    with contextlib.suppress(ImportError):
        module = importlib.import_module(module_name)
        prefix = "" if module_name == "builtins" else module_name + "."
        for name, item in public_items(module):
            found.append(describe(prefix + name, module_name, module, item))
            if isinstance(item, type):
                for method in own_methods(item):
                    found.append(describe(f"{prefix}{name}.{method}", module_name, item, getattr(item, method)))
    refusals.clear()  # The import did without what it was refused.
    return json.dumps(found)


def locate(name: str, as_twin: bool = False) -> str:
    """Return what a dotted name stands for, as JSON. It is null if that is no callable of CPython's."""
    parts = name.split(".")
    is_program = parts[0] in PROGRAMS or "__main__" in parts
    if is_program or not is_standard(parts[0]) or not all(map(str.isidentifier, parts)):
        return json.dumps(None)
    resolver = Resolver(as_twin)
    try:
        found = resolver.evaluate(name)
        parent = resolver.evaluate(".".join(parts[:-1]) or "builtins")
    except (Unresolved, SyntaxError):
        return json.dumps(None)
    refusals.clear()  # The import did without what it was refused.
    is_property = isinstance(parent, type) and hasattr(type(found), "__get__")
    if not callable(found) and not is_property:
        return json.dumps(None)
    return json.dumps(describe(name, module_of(name), parent, found))


def module_of(name: str) -> str:
    """Return the longest start of a dotted name that is an imported module, or else "builtins"."""
    path = name.rpartition(".")[0]
    while path and path not in sys.modules:
        path = path.rpartition(".")[0]
    return path or "builtins"


def public_items(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """Yield the functions and classes in __all__, or else those that the module did not take from a public one."""
    declared = getattr(module, "__all__", None)
    exports_all = declared is not None or module.__name__ == "builtins"
    for name in sorted(set(dir(module) if declared is None else declared)):
        if name.startswith("_"):
            continue
        item = getattr(module, name, None)
        if not isinstance(item, type) and not inspect.isroutine(item):
            continue
        owner = str(getattr(item, "__module__", None) or module.__name__)
        if exports_all or owner.startswith(("_", module.__name__)):
            yield name, item


def own_methods(cls: type) -> list[str]:
    """Return the methods that a class defines, or takes from a private base."""
    names = set()
    for base in cls.__mro__:
        # The base of io.IOBase is in _io, for example.
        is_in_private_module = base.__module__ != cls.__module__ and base.__module__.lstrip("_") == cls.__module__
        if base is cls or base.__name__.startswith("_") or is_in_private_module:
            names |= {name for name in vars(base) if is_method(cls, base, name)}
    return sorted(names)


def is_method(cls: type, base: type, name: str) -> bool:
    """Tell whether a base gives a class a public or a special method of this name."""
    is_special = name.startswith("__") and name.endswith("__")
    is_private = name.startswith("_") and not is_special
    if is_private or name in UNLISTED_METHODS or owner_of(cls, name) is not base:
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
    owner = owner_of(parent, last) if isinstance(parent, type) else None
    if owner:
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
    is_class = isinstance(found, type)
    if is_class:
        entry["kind"] = "exception" if issubclass(found, BaseException) else "class"
        code = code_of(vars(found).get("__init__")) or code_of(vars(found).get("__new__"))
    else:
        code = code_of(found)
    if not code:
        text_signature = getattr(found, "__text_signature__", None) or ""
        entry["signature"] = qualified.rpartition(".")[2] + " ".join(text_signature.split())
        return entry
    parameters = code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]
    entry["signature"] = f"{code.co_name}({', '.join(parameters)})"
    entry["python"] = True
    # The code of a closure serves other callables too, as may a constructor that is written outside its class.
    is_own = code.co_qualname.startswith(qualified + ".") if is_class else "<" not in code.co_qualname
    file = source_path(code.co_filename)
    if is_own and file:
        entry["code"] = {"file": file, "name": code.co_qualname, "line": line_of_def(code)}
        entry["endLine"] = max(line or 0 for _, line, _, _ in code.co_positions())
    return entry


def line_of_def(code: CodeType) -> int:
    """Return the line of a function's def, below its decorators."""
    for number, line in enumerate(lines_from(code), code.co_firstlineno):
        if line.lstrip().startswith(("def ", "async def ")):
            return number
    return code.co_firstlineno
