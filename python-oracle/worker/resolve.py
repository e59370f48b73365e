"""Finds the callable that a model names, and the standard modules that its options mention."""

from __future__ import annotations

import _ast
import builtins
import sys

from observe import iterate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any


class Unresolved(Exception):
    """A name in a user's expression stands for nothing."""


def evaluate(source: str, imported: set[str]) -> Any:
    """Evaluate an expression, adding the modules that it needed to imported.

    Every name is looked up first. A typo inside a lambda would otherwise show
    as CPython raising NameError, and could end in a bug record.
    """
    source = source.strip()
    tree = compile(source, "<expression>", "eval", _ast.PyCF_ONLY_AST)
    chains: list[list[str]] = []
    bound: set[str] = set()
    collect(tree, chains, bound)
    namespace: dict[str, Any] = {"iterate": iterate}
    for chain in chains:
        if chain[0] not in bound:
            look_up(chain, namespace, imported)
    return eval(source, namespace)


def collect(node: Any, chains: list[list[str]], bound: set[str]) -> None:
    """Gather the dotted names that a syntax tree reads, and the names that it binds."""
    if isinstance(node, list):
        for child in node:
            collect(child, chains, bound)
    elif isinstance(node, _ast.arg):
        bound.add(node.arg)
    elif isinstance(node, _ast.AST):
        attributes: list[str] = []
        while isinstance(node, _ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        if not isinstance(node, _ast.Name):
            collect([getattr(node, field, None) for field in node._fields], chains, bound)
        elif isinstance(node.ctx, _ast.Load):
            chains.append([node.id, *attributes])
        else:
            bound.add(node.id)


def look_up(chain: list[str], namespace: dict[str, Any], imported: set[str]) -> None:
    """Follow a dotted name, importing the standard modules along it."""
    path = chain[0]
    if path == "iterate":
        return
    if hasattr(builtins, path):
        found = getattr(builtins, path)
    elif path in sys.stdlib_module_names:
        found = namespace[path] = load(path, imported)
    else:
        known = [*dir(builtins), *sys.stdlib_module_names]
        raise Unresolved(f"{path} is neither a built-in nor a standard module{hint(path, known)}")
    for name in chain[1:]:
        inner = f"{path}.{name}"
        if isinstance(found, type(sys)) and hasattr(found, "__path__") and is_submodule(inner):
            load(inner, imported)
        if not hasattr(found, name):
            raise Unresolved(f"{path} has no attribute {name}{hint(name, dir(found))}")
        found, path = getattr(found, name), inner


def is_submodule(name: str) -> bool:
    """Tell whether a package has this module, imported or not."""
    from importlib.util import find_spec

    return name in sys.modules or find_spec(name) is not None


def load(name: str, imported: set[str]) -> ModuleType:
    """Import a module."""
    try:
        __import__(name)
    except ImportError as error:
        raise Unresolved(f"this interpreter cannot import {name}: {error}") from error
    imported.add(name)
    return sys.modules[name]


def hint(name: str, known: list[str]) -> str:
    """Suggest the known name that is nearest to a mistyped one."""
    import difflib

    return "".join(f" (did you mean {match}?)" for match in difflib.get_close_matches(name, known, 1))
