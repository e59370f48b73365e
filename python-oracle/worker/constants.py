"""Finds the lines of a Python function, and the constants that each of them names.

A line's constants are its literals, and what its names stand for: a global, an attribute of self or of a module, or a
variable of an enclosing function. A table gives its keys and members, and a compiled pattern a few texts that match it.
For `if scheme in uses_netloc:` they are "ftp", "http" and so on.

Nothing here runs any code of the objects that it looks into.
"""

from __future__ import annotations

import sys
from opcode import opname

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, FrameType
    from typing import Any

# A longer text is prose and no token.
MAX_TEXT = 100
# The largest tables that callables consult, such as the entities of HTML, have about this many keys.
MAX_MEMBERS = 2500
# A table of rows, each with a tuple in it, is this deep.
MAX_DEPTH = 3
# These are the parameters through which a method names its own tables.
RECEIVERS = ("self", "cls")


def instructions(code: CodeType) -> Iterator[tuple[int, str, int]]:
    """Yield the line, the name and the argument of each instruction that can be reached once the function has begun."""
    bytecode = code.co_code
    has_begun = False
    high_bits = 0
    for start, end, line in code.co_lines():
        for offset in range(start, end, 2):
            name = opname[bytecode[offset]]
            argument = high_bits | bytecode[offset + 1]
            high_bits = argument << 8 if name == "EXTENDED_ARG" else 0
            if has_begun and line and name not in ("CACHE", "EXTENDED_ARG"):
                yield line, name, argument
            has_begun = has_begun or name == "RESUME"


def by_line(code: CodeType, frame: FrameType | None) -> dict[int, list[Any]]:
    """Return the constants of each line. Names are looked up in a frame of the function, if one is given."""
    module = frame.f_globals if frame else {}
    variables = frame.f_locals if frame else {}
    receiver = next((variables[name] for name in RECEIVERS if name in variables), None)
    lines: dict[int, list[Any]] = {}
    # What the last instruction loaded, if that is known.
    loaded: Any = None
    for line, name, argument in instructions(code):
        if name == "LOAD_CONST":
            loaded = code.co_consts[argument]
        elif name == "LOAD_SMALL_INT":
            loaded = argument
        elif name == "LOAD_GLOBAL":
            loaded = module.get(code.co_names[argument >> 1])
        elif name == "LOAD_ATTR":
            loaded = attribute_of(receiver if loaded is None else loaded, code.co_names[argument >> 1])
        elif name == "LOAD_DEREF":
            variable = code._varname_from_oparg(argument)  # type: ignore[attr-defined]
            loaded = variables.get(variable) if variable in code.co_freevars else None
        else:
            loaded = None
        lines.setdefault(line, []).extend(constants_in(loaded))
    return lines


def attribute_of(owner: Any, name: str) -> Any:
    """Return what an object or its class holds under a name, or None."""
    cls: type = type(owner)
    namespaces = [vars(base) for base in (owner if issubclass(cls, type) else cls).__mro__]
    if cls.__dictoffset__ and not issubclass(cls, type):
        namespaces.insert(0, object.__getattribute__(owner, "__dict__"))
    return next((namespace[name] for namespace in namespaces if name in namespace), None)


def constants_in(found: Any, depth: int = 0) -> list[Any]:
    """Return the numbers and texts that a value is or holds, in a steady order."""
    cls = type(found)
    if cls is str or cls is bytes:
        return [found] if len(found) <= MAX_TEXT else []
    if cls is int or cls is float:
        return [found]
    if found is None or depth == MAX_DEPTH:
        return []
    if cls is type(len):
        # A module often keeps only a method of its pattern or its set, as in `match = re.compile(...).match`.
        return constants_in(found.__self__, depth + 1)
    if cls.__name__ == "Pattern" and "re" in sys.modules:
        from patterns import texts_for

        return texts_for(found)
    constants: list[Any] = []
    for member in members_of(found)[:MAX_MEMBERS]:
        constants += constants_in(member, depth + 1)
    return constants[:MAX_MEMBERS]


def members_of(table: Any) -> list[Any]:
    """Return the members of a container, the keys of a dict before its values. Anything else has none."""
    cls = type(table)
    if issubclass(cls, dict):
        return [*dict.keys(table), *dict.values(table)]
    if cls is set or cls is frozenset:
        # The order of a set depends on addresses if it holds objects, but those give no constants.
        return sorted((member for member in table if type(member) in (str, bytes, int, float)), key=repr)
    if cls is tuple or cls is list:
        return list(table)
    if cls.__name__ in ("frozendict", "mappingproxy") and cls.__module__ == "builtins":
        return [*table.keys(), *table.values()]
    return []
