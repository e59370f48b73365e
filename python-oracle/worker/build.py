"""Turns the plain data of an input into arguments, and examples into plain data."""

from __future__ import annotations

from hostile import hostile, table
from observe import SCALARS, iterate, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from typing import Any

# Where an argument goes in the text of an expression or a statement.
HOLE = "\0"

# The modules that expressions name, and the variables of a sequence.
namespace: dict[str, Any] = {"iterate": iterate}
VARIABLES = ("obj", "it", "view")
compiled: dict[str, Callable[..., Any]] = {}


class Unbuildable(Exception):
    """A constructor refused the parts of an argument."""


def function_of(text: str) -> Callable[..., Any]:
    """Return an expression or a statement as a function of its holes."""
    if text not in compiled:
        first, *rest = text.split(HOLE)
        names = [f"_{i}" for i in range(len(rest))]
        source = first + "".join(name + piece for name, piece in zip(names, rest, strict=True))
        head = f"def _function({', '.join(names)}):\n global {', '.join(VARIABLES)}\n "
        try:
            exec(f"{head}return ({source}\n)", namespace)
        except SyntaxError:
            exec(head + source, namespace)
        compiled[text] = namespace.pop("_function")
    return compiled[text]


def build(data: Any) -> Any:
    """Return the value that observe describes as data."""
    cls = type(data)
    if cls in SCALARS:
        return data
    if cls is dict:
        return {key: build(item) for key, item in data.items()}
    if cls is not tuple or not data or data[0] is not ...:
        return cls([build(item) for item in data])
    name, held = data[1], build(data[2])
    if name == "<iterator>":
        return iter(held[0]) if held[1] is None else iterate(*held)
    if name == "<expression>":
        try:
            return function_of(held[0])(*held[1:])
        except Exception as error:
            raise Unbuildable from error
    if name == "<hostile>":
        return hostile(*held)
    if name == "<function>":
        return table(*held)
    if name == "bytearray":
        return bytearray(held)
    if name == "complex":
        return complex(*held)
    if name == "array.array":
        return __import__("array").array(*held)
    if name == "collections.deque":
        return __import__("collections").deque(held)
    raise TypeError(f"cannot build a {name}")


def is_plain(value: Any) -> bool:
    """Tell whether a value holds no instance of a class but the plain ones."""
    if type(value) is dict:
        return all(map(is_plain, value.items()))
    return type(value) in SCALARS or (type(value) in (list, tuple, set, frozenset) and all(map(is_plain, value)))


def take_apart(node: ast.expr) -> Any:
    """Return an example's argument as data. An object is the expression that makes it, with holes for its parts."""
    import ast

    source = ast.unparse(node)
    value = eval(source, namespace)
    if is_plain(value):
        return observe(value)
    if isinstance(node, (ast.List, ast.Tuple)) and not any(isinstance(item, ast.Starred) for item in node.elts):
        return type(value)(map(take_apart, node.elts))
    if isinstance(node, ast.Call) and not any(isinstance(item, ast.Starred) for item in node.args):
        parts = [HOLE] * len(node.args) + [ast.unparse(keyword) for keyword in node.keywords]
        callee = ast.unparse(node.func)
        callee = f"({callee})" if isinstance(node.func, ast.Lambda) else callee
        return (..., "<expression>", (f"{callee}({', '.join(parts)})", *map(take_apart, node.args)))
    return (..., "<expression>", (source,))
