"""Turns the plain data of an input into arguments, and examples into plain data.

An argument that is not plain arrives as (..., class, contents). For example, Fraction(1, 2) arrives as
(..., "<expression>", ("fractions.Fraction(\\0, \\0)", 1, 2)), where each NUL is a hole for one of the parts.
"""

from __future__ import annotations

from marshal import dumps

from hostile import hostile, table
from observe import OMITTED, SCALARS, SELF, iterate, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from typing import Any

# These are as in package value: where a part goes in a text, and the classes of the arguments that code makes.
HOLE = "\0"
EXPRESSION = "<expression>"
FUNCTION = "<function>"
HOSTILE = "<hostile>"
ITERATOR = "<iterator>"

# The modules that expressions name, and the variables of a sequence.
namespace: dict[str, Any] = {"iterate": iterate}
VARIABLES = ("obj", "it", "view")
# What function_of has made of each text.
compiled: dict[str, Callable[..., Any]] = {}
# For the text of each class that the model has a type for, the function of its fields that makes an instance.
makers: dict[str, Callable[..., Any]] = {}


class Unbuildable(Exception):
    """A constructor refused the parts of an argument."""


def function_of(text: str) -> Callable[..., Any]:
    """Return an expression or a statement as a function of its holes."""
    if text not in compiled:
        compiled[text] = compile_text(text)
    return compiled[text]


def compile_text(text: str) -> Callable[..., Any]:
    """Define a function in the namespace. For "obj[\\0]" that is `def _function(_0): return obj[_0]`."""
    first, *pieces = text.split(HOLE)
    names = [f"_{i}" for i in range(len(pieces))]
    source = first + "".join(name + piece for name, piece in zip(names, pieces, strict=True))
    head = f"def _function({', '.join(names)}):\n global {', '.join(VARIABLES)}\n "
    try:
        exec(f"{head}return ({source}\n)", namespace)
    except SyntaxError:  # It is no expression, but an assignment or a del.
        exec(head + source, namespace)
    function: Callable[..., Any] = namespace.pop("_function")
    return function


def build(data: Any) -> Any:
    """Return the value that observe describes as data."""
    cls = type(data)
    if cls in SCALARS:
        return data
    if cls is dict:
        return {key: build(item) for key, item in data.items()}
    if cls is tuple and data and data[0] is ...:
        if data in (OMITTED, SELF):
            return data
        return build_instance(data) if data[1] in makers else build_object(data[1], build(data[2]))
    return cls([build(item) for item in data])


def build_instance(data: Any) -> Any:
    """Return an instance of a class that the model has a type for, if it reads back as the data."""
    try:
        instance = makers[data[1]](*build(data[2]))
    except Exception as error:
        raise Unbuildable from error
    if not is_same(observe(instance), data):
        raise Unbuildable
    return instance


def is_same(a: Any, b: Any) -> bool:
    """Tell whether two observed values are the same. Unlike ==, this tells True from 1, and takes NaN for itself."""
    if dumps(a, 2) == dumps(b, 2):
        return True
    # Equal sets may be written in different orders.
    if type(a) is not type(b) or type(a) in SCALARS or a is ... or len(a) != len(b):
        return False
    if type(a) in (set, frozenset):
        return all(any(is_same(x, y) for y in b) for x in a)
    return is_same(list(a.items()), list(b.items())) if type(a) is dict else all(map(is_same, a, b))


def build_object(name: str, contents: Any) -> Any:
    """Return an instance of the class with this name, from contents that are built already."""
    if name == ITERATOR:
        items, end = contents
        return iter(items) if end is None else iterate(items, end)
    if name == EXPRESSION:
        try:
            return function_of(contents[0])(*contents[1:])
        except Exception as error:
            raise Unbuildable from error
    if name == HOSTILE:
        return hostile(*contents)
    if name == FUNCTION:
        return table(*contents)
    if name == "bytearray":
        return bytearray(contents)
    if name == "complex":
        return complex(*contents)
    if name == "array.array":
        return __import__("array").array(*contents)
    if name == "collections.deque":
        return __import__("collections").deque(contents)
    raise TypeError(f"cannot build a {name}")


def is_plain(value: Any) -> bool:
    """Tell whether a value holds no instance of a class but the plain ones."""
    if type(value) is dict:
        return all(map(is_plain, value.items()))
    if type(value) in (list, tuple, set, frozenset):
        return all(map(is_plain, value))
    return type(value) in SCALARS


def take_apart(node: ast.expr) -> Any:
    """Return an example's argument as data. An object is the expression that makes it, with holes for its parts."""
    import ast

    def has_star(nodes: list[ast.expr]) -> bool:
        return any(isinstance(item, ast.Starred) for item in nodes)

    source = ast.unparse(node)
    value = eval(source, namespace)
    if is_plain(value):
        return observe(value)
    if isinstance(node, (ast.List, ast.Tuple)) and not has_star(node.elts):
        return type(value)(map(take_apart, node.elts))
    if isinstance(node, ast.Call) and not has_star(node.args):
        callee = ast.unparse(node.func)
        if isinstance(node.func, ast.Lambda):
            callee = f"({callee})"
        arguments = [HOLE] * len(node.args) + [ast.unparse(keyword) for keyword in node.keywords]
        text = f"{callee}({', '.join(arguments)})"
        return (..., EXPRESSION, (text, *map(take_apart, node.args)))
    return (..., EXPRESSION, (source,))
