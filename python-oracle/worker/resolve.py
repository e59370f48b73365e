"""Finds the callable that a model names, and the modules that its options mention."""

from __future__ import annotations

import _ast  # The module ast is too slow an import for every start.
import builtins
import sys

import usercode
from build import namespace
from twin import ACCELERATORS, twin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

# The flag that every class written in C has.
IMMUTABLE_TYPE = 1 << 8
# The module site adds more, such as license and help, which must not hide a module of the user's.
BUILT_INS = frozenset(dir(builtins))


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
        for chain in chains_in(source):
            self.look_up(chain)
        return eval(compile(source.strip(), "<expression>", "eval"), namespace)

    def look_up(self, chain: list[str]) -> None:
        """Follow a dotted name, importing the modules along it."""
        path = chain[0]
        if not is_standard(path):
            admit_users(chain)
        found = self.look_up_first(path)
        for name in chain[1:]:
            inner = f"{path}.{name}"
            is_package = isinstance(found, type(sys)) and hasattr(found, "__path__")
            if is_package and is_submodule(inner):
                self.load(inner)
            if not hasattr(found, name):
                raise Unresolved(why_missing(found, path, name))
            found = getattr(found, name)
            path = inner
        self.named.append(found)
        if self.as_twin and chain[0] in ACCELERATORS and is_python(found):
            self.found_twin = True

    def look_up_first(self, name: str) -> Any:
        """Return the built-in or the module that a dotted name starts with."""
        if name in BUILT_INS:
            return getattr(builtins, name)
        namespace[name] = self.load(name)
        return namespace[name]

    def load(self, name: str) -> ModuleType:
        """Import a module, and return its top package."""
        try:
            module = twin(name) if self.as_twin else __import__(name)
        except BaseException as error:
            if not is_standard(name.partition(".")[0]):
                from mistakes import explain

                raise Unresolved(explain(error)) from error
            if isinstance(error, ImportError):
                raise Unresolved(f"this interpreter cannot import {name}: {error}") from error
            raise
        self.imported.add(name)
        return module


def is_standard(name: str) -> bool:
    """Tell whether the first part of a dotted name is CPython's. No module of the user's can take such a name."""
    return name in BUILT_INS or name in sys.stdlib_module_names


def admit_users(chain: list[str]) -> None:
    """Let the modules along a dotted name be imported from the user's folders, or from what is installed."""
    import imports
    import installed

    top = chain[0]
    if not imports.is_local(top) and not installed.find(top):
        from mistakes import modules_of

        places = ", ".join(usercode.path_of(folder + "/") or "./" for folder in usercode.folders)
        nearest = hint(top, [name for name in (*BUILT_INS, *modules_of("")) if not name.startswith("_")])
        raise Unresolved(f"{top} is neither a built-in nor a standard module{nearest}, nor installed, nor in {places}")
    import importer

    importer.install()
    imports.follow(".".join(chain))


def why_missing(found: Any, path: str, name: str) -> str:
    """Say that what a dotted path stands for lacks an attribute."""
    known = dir(found)
    passed_over = ""
    if is_standard(path):
        passed_over = usercode.why_passed_over(path)
    elif hasattr(found, "__path__"):
        from mistakes import modules_of

        known += modules_of(path)
    return f"{path} has no attribute {name}{hint(name, known)}{passed_over}"


def chains_in(source: str) -> list[list[str]]:
    """Return the dotted names that an expression reads, apart from its own variables."""
    tree = compile(source.strip(), "<expression>", "eval", _ast.PyCF_ONLY_AST)
    chains: list[list[str]] = []
    bound: set[str] = {"iterate"}
    collect(tree, chains, bound)
    return [chain for chain in chains if chain[0] not in bound]


def is_python(found: Any) -> bool:
    """Tell whether a class, a function, a method or a property is written in Python."""
    if isinstance(found, property):
        found = found.fget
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
