"""Finds the callable that a model names, and the standard modules that its options mention."""

from __future__ import annotations

import _ast  # The module ast is too slow an import for every start.
import builtins
import sys

from build import namespace
from twin import ACCELERATORS, twin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

# The flag that every class written in C has.
IMMUTABLE_TYPE = 1 << 8


class Unresolved(Exception):
    """A name in a user's expression stands for nothing."""


class Resolver:
    """Evaluates expressions, with the usual modules or with their twins."""

    def __init__(self, as_twin: bool) -> None:
        self.as_twin = as_twin
        # The modules that the expressions so far have needed.
        self.imported: set[str] = set()
        # Whether an expression has named something in a twin that really is Python.
        self.found_twin = False
        # What each dotted name has stood for.
        self.named: list[Any] = []

    def evaluate(self, source: str) -> Any:
        """Evaluate an expression, and import the modules that it needs.

        Every name is looked up first. A typo inside a lambda would otherwise show
        as CPython raising NameError, and could end in a bug record.
        """
        source = source.strip()
        tree = compile(source, "<expression>", "eval", _ast.PyCF_ONLY_AST)
        chains: list[list[str]] = []
        bound: set[str] = {"iterate"}
        collect(tree, chains, bound)
        for chain in chains:
            if chain[0] not in bound:
                self.look_up(chain)
        return eval(compile(source, "<expression>", "eval"), namespace)

    def look_up(self, chain: list[str]) -> None:
        """Follow a dotted name, importing the standard modules along it."""
        path = chain[0]
        found = self.look_up_first(path)
        for name in chain[1:]:
            inner = f"{path}.{name}"
            is_package = isinstance(found, type(sys)) and hasattr(found, "__path__")
            if is_package and is_submodule(inner):
                self.load(inner)
            if not hasattr(found, name):
                raise Unresolved(f"{path} has no attribute {name}{hint(name, dir(found))}")
            found = getattr(found, name)
            path = inner
        self.named.append(found)
        if self.as_twin and chain[0] in ACCELERATORS and is_python(found):
            self.found_twin = True

    def look_up_first(self, name: str) -> Any:
        """Return the built-in or the standard module that a dotted name starts with."""
        if hasattr(builtins, name):
            return getattr(builtins, name)
        if name in sys.stdlib_module_names:
            namespace[name] = self.load(name)
            return namespace[name]
        known = [*dir(builtins), *sys.stdlib_module_names]
        raise Unresolved(f"{name} is neither a built-in nor a standard module{hint(name, known)}")

    def load(self, name: str) -> ModuleType:
        """Import a module, and return its top package."""
        try:
            module = twin(name) if self.as_twin else __import__(name)
        except ImportError as error:
            raise Unresolved(f"this interpreter cannot import {name}: {error}") from error
        self.imported.add(name)
        return module


def is_python(found: Any) -> bool:
    """Tell whether a class, a function or a method is written in Python."""
    if isinstance(found, type) and not found.__flags__ & IMMUTABLE_TYPE:
        return True
    return hasattr(getattr(found, "__func__", found), "__code__")


def collect(node: Any, chains: list[list[str]], bound: set[str]) -> None:
    """Gather the dotted names that a syntax tree reads, and the names that it binds.

    For `lambda p: os.path.split(p)`, the chains are ["os", "path", "split"] and ["p"], and p is bound.
    """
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


def is_submodule(name: str) -> bool:
    """Tell whether a package has this module, imported or not."""
    from importlib.util import find_spec

    return name in sys.modules or find_spec(name) is not None


def hint(name: str, known: list[str]) -> str:
    """Suggest the known name that is nearest to a mistyped one."""
    import difflib

    return "".join(f" (did you mean {match}?)" for match in difflib.get_close_matches(name, known, 1))
