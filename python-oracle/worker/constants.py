"""Finds the lines of a Python function, and the constants that each of them names.

A line's constants are its literals, and what its names stand for: a global, an attribute of self or of a module, or a
variable that holds a table. A table gives its keys and members, and a pattern a few texts that match it.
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

# A longer text is prose and no token, and so is one of this many words.
MAX_TEXT = 100
PROSE_WORDS = 3
# The largest tables that callables consult, such as the entities of HTML, have about this many keys.
MAX_MEMBERS = 2500
# A table of rows, each with a tuple in it, is this deep.
MAX_DEPTH = 3
# The flag of a class that a class statement made.
HEAP_TYPE = 1 << 9
# These are the parameters through which a method names its own tables.
RECEIVERS = ("self", "cls")
# The classes of a method of C that is bound to its object.
BOUND_METHODS = (type(len), type("".__len__))
ATOMS = (str, bytes, int, float)
# An instruction that loads two variables has the index of the second in these bits.
SECOND_OF_TWO = 0xF
# CPython 3.15 keeps flags for lazy imports below the index of a module's name.
IMPORT_FLAG_BITS = 2 if sys.version_info >= (3, 15) else 0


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
    names = Names(code, frame)
    lines: dict[int, list[Any]] = {}
    # What the last instruction loaded, if that is known, and how many constants that gave.
    loaded: Any = None
    count = 0
    # Set from the name of the module re until the text that follows it, as in `re.match(r"\\d+", text)`.
    awaits_pattern = False
    for line, name, argument in instructions(code):
        constants = lines.setdefault(line, [])
        if name == "CALL_KW" and count:
            del constants[-count:]  # They were the names of its keywords.
        loaded = names.load(name, argument, loaded)
        if awaits_pattern and type(loaded) in (str, bytes):
            from patterns import texts_for

            awaits_pattern = False
            found = texts_for(loaded, 0)
        else:
            found = constants_in(loaded)
        awaits_pattern = awaits_pattern or (loaded is not None and loaded is sys.modules.get("re"))
        constants += found
        count = len(found)
    return lines


class Names:
    """Tells what the instructions of one function load."""

    def __init__(self, code: CodeType, frame: FrameType | None) -> None:
        self.code = code
        self.module = frame.f_globals if frame else {}
        # A text or a number in a parameter is the input, and no constant. A table or a pattern is often passed in.
        self.variables = {
            name: held
            for name, held in (frame.f_locals.items() if frame else ())
            if name in code.co_freevars or type(held) not in ATOMS
        }
        self.receiver = next((self.variables[name] for name in RECEIVERS if name in self.variables), None)

    def load(self, name: str, argument: int, last: Any) -> Any:
        """Return what an instruction loads, or None if that is not known. Last is what the one before it loaded."""
        code = self.code
        if name == "LOAD_CONST":
            return code.co_consts[argument]
        if name == "LOAD_SMALL_INT":
            return argument
        if name == "LOAD_GLOBAL":
            return self.module.get(code.co_names[argument >> 1])
        if name == "LOAD_ATTR":
            return attribute_of(self.receiver if last is None else last, code.co_names[argument >> 1])
        if name == "LOAD_DEREF" or name.startswith("LOAD_FAST"):
            return self.variable(argument & SECOND_OF_TWO if name.count("LOAD_FAST") == 2 else argument)
        if name == "IMPORT_NAME":
            return sys.modules.get(code.co_names[argument >> IMPORT_FLAG_BITS])
        if name == "IMPORT_FROM" and last is not None:
            return attribute_of(last, code.co_names[argument])
        if name == "STORE_FAST" and last is not None:
            # As in `table = self.table`, which later lines name by its short name.
            self.variables.setdefault(self.name_of(argument), last if type(last) not in ATOMS else None)
        return None

    def variable(self, index: int) -> Any:
        return self.variables.get(self.name_of(index))

    def name_of(self, index: int) -> str:
        return str(self.code._varname_from_oparg(index))  # type: ignore[attr-defined]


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
        return [] if is_prose(found) else [found]
    if cls is int or cls is float:
        return [found]
    if found is None or depth == MAX_DEPTH:
        return []
    if issubclass(cls, BOUND_METHODS):
        # A module often keeps only a method of its pattern or its set, as in `match = re.compile(...).match`.
        return constants_in(found.__self__, depth + 1)
    if cls.__name__ == "Pattern" and "re" in sys.modules:
        from patterns import texts_for

        return texts_for(found.pattern, found.flags)
    # An object in a table is one of its rows. One that is named alone has its attributes named too, where they matter.
    members = members_of(found) or (fields_of(found) if depth else [])
    constants: list[Any] = []
    for member in members[:MAX_MEMBERS]:
        constants += constants_in(member, depth + 1)
    return constants[:MAX_MEMBERS]


def is_prose(text: Any) -> bool:
    """Tell whether a str or bytes is a message, and no token."""
    words = text.split()
    return len(text) > MAX_TEXT or (len(words) >= PROSE_WORDS and sum(word.islower() for word in words) > 1)


def fields_of(row: Any) -> list[Any]:
    """Return the attributes of an instance of a class that is written in Python."""
    cls = type(row)
    if not cls.__flags__ & HEAP_TYPE or issubclass(cls, type):
        return []
    fields = list(object.__getattribute__(row, "__dict__").values()) if cls.__dictoffset__ else []
    for base in cls.__mro__:
        for slot in vars(base).values():
            if type(slot).__name__ == "member_descriptor":
                try:
                    fields.append(slot.__get__(row))
                except AttributeError:
                    continue  # It was never set.
    return fields


def members_of(table: Any) -> list[Any]:
    """Return the members of a container, the keys of a dict before its values. Anything else has none."""
    cls = type(table)
    if issubclass(cls, dict):
        return [*dict.keys(table), *dict.values(table)]
    if cls is set or cls is frozenset:
        # The order of a set depends on addresses if it holds objects, but those give no constants.
        return sorted((member for member in table if type(member) in ATOMS), key=repr)
    if issubclass(cls, tuple):
        return list(tuple.__iter__(table))
    if cls is list:
        return list(table)
    if cls is range:
        return [table.start, table.stop]
    if cls.__name__ in ("frozendict", "mappingproxy") and cls.__module__ == "builtins":
        return [*table.keys(), *table.values()]
    return []
