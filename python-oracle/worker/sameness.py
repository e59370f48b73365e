"""Says whether an assumed callee is a model's own callable under another name. It is a service: see protocol.SERVICES.

This goes by the objects that the names stand for. What a callee calls is seen by watching it, which takes CPython 3.12
for Python and debug information for C.
"""

from __future__ import annotations

import json

from entries import look_up
from guard import refusals
from observe import class_name
from places import unwrapped
from resolve import is_python
from twin import ACCELERATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The functions that only call the special method of their own name, as len calls __len__. So do those of operator.
GENERIC = {
    "builtins": (
        "abs", "bool", "bytes", "complex", "dir", "divmod", "float", "format", "hash", "int", "iter", "len", "next",
        "pow", "repr", "reversed", "round", "str"),
    "math": ("ceil", "floor", "trunc"),
}
# The functions of operator whose special method has another name.
RENAMED = {"concat": "add", "iconcat": "iadd", "inv": "invert", "not": "bool", "truth": "bool"}
BINARY = (
    "add", "and", "divmod", "floordiv", "lshift", "matmul", "mod", "mul", "or", "pow", "rshift", "sub", "truediv",
    "xor")
# The method of the second operand that an operator falls back on.
REFLECTED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"} | {op: "r" + op for op in BINARY}
# The classes that a Lean value can have in Python, besides the one that a model is a method of.
PLAIN = (bool, int, float, str, bytes, tuple, list, dict, set, frozenset)


def compare(question: str) -> str:
    """Given the names of a model's callables and that of a callee, say how the callee stands to them. Both are JSON.

    `same` is the callable that the callee is, or "". `dispatches` are as Dispatch in internal/callee.
    """
    own_names, name = json.loads(question)
    callee, callee_owner, callee_attribute = look_up(name, as_twin=False)
    same = ""
    dispatches = []
    for own_name in own_names:
        own, owner, attribute = look_up(own_name, as_twin=False)
        if own is None or callee is None:
            continue
        is_method_of_own = isinstance(callee_owner, type) and callee_attribute in dict(special_methods(own))
        if is_same(own, callee) or is_twin(own, callee) or is_method_of_own:
            same = same or own_name
        for method, position in special_methods(callee):
            if isinstance(owner, type) and method == attribute:
                classes = [class_name(cls) for cls in (owner, *PLAIN) if getattr(cls, method, None) is own]
                dispatches.append({"callable": own_name, "position": position, "classes": classes})
    refusals.clear()  # The import did without what it was refused.
    return json.dumps({"same": same, "dispatches": dispatches})


def special_methods(function: Any) -> list[tuple[str, int]]:
    """Return the methods that a function such as operator.add passes its call on to, each with its operand's index."""
    module = getattr(function, "__module__", None)
    name = getattr(function, "__name__", "").strip("_")
    if module not in ("operator", "_operator") and name not in GENERIC.get(module or "", ()):
        return []
    name = RENAMED.get(name, name)
    methods = [(name, 0)]
    if name.startswith("i") and name[1:] in BINARY:
        name = name[1:]
        methods.append((name, 0))
    if name in REFLECTED:
        methods.append((REFLECTED[name], 1))
    return [(f"__{method}__", position) for method, position in methods]


def is_same(first: Any, second: Any) -> bool:
    """Tell whether two callables begin in the same function. Each look-up of a class method is a new object."""
    return any(part == other for part in beginnings(first) for other in beginnings(second))


def beginnings(found: Any) -> list[Any]:
    """Return a callable from under its decorators, with its constructors if it is a class."""
    if not isinstance(found, type):
        return [unwrapped(found)]
    constructors = [getattr(found, name) for name in ("__new__", "__init__")]
    return [found, *(unwrapped(part) for part in constructors if part not in (object.__new__, object.__init__))]


def is_twin(first: Any, second: Any) -> bool:
    """Tell whether two callables are the C and the Python of one thing."""
    is_mixed = is_python(unwrapped(first)) != is_python(unwrapped(second))
    package, name = public_name(first)
    return is_mixed and package in ACCELERATORS and (package, name) == public_name(second)


def public_name(found: Any) -> tuple[str, str]:
    """Return a callable's package and name, without the marks of a twin.

    Both _json.scanstring and json.decoder.py_scanstring give ("json", "scanstring").
    """
    found = unwrapped(found)
    # A method in C has no module of its own.
    holders = [found, getattr(found, "__objclass__", None), getattr(found, "__self__", None)]
    module = next(filter(None, (getattr(holder, "__module__", None) for holder in holders)), "")
    package = module.partition(".")[0].removeprefix("_py").removeprefix("_")
    name = getattr(found, "__qualname__", "").removeprefix("_").removeprefix("py_")
    return package, name
