"""Finds where a named callable begins, in Python or in C, so that leandiff can tell whether a call enters it."""

from __future__ import annotations

import os

import lines
import native
from monitor import UNWATCHED
from places import unwrapped
from resolve import Resolver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# Calling a class enters one of these. The last is a shortcut that some classes in C have.
CONSTRUCTORS = ("__new__", "__init__", "vectorcall")


class InPython:
    """Its slots hold the C that looks a method up and calls it, which all classes that are written in Python share."""

    __new__ = __init__ = __contains__ = __getitem__ = print  # type: ignore[assignment]


def look_up(name: str, as_twin: bool) -> tuple[Any, Any, str]:
    """Return what a dotted name stands for, what has it, and under which name. Each is empty if there is none."""
    resolver = Resolver(as_twin)
    owner, _, attribute = name.rpartition(".")
    if not all(part.isidentifier() for part in name.split(".")):
        return None, None, ""
    try:
        return resolver.evaluate(name), resolver.evaluate(owner) if owner else None, attribute
    except Exception:
        # With a call, a model's name need not stand for anything.
        return None, None, ""


def describe(found: Any, owner: Any, attribute: str) -> dict[str, Any]:
    """Return the functions of which a call must enter one, and note the callable's own Python."""
    parts = [found.__new__, found.__init__] if isinstance(found, type) else [found]  # type: ignore[misc]
    entries: list[CodeType] = []
    for function in filter(is_watched, map(unwrapped, parts)):
        # Fraction.__add__ is a closure that every operator shares, and what it holds is the addition itself.
        held = list(filter(is_watched, held_by(function)))
        entries += [entry.__code__ for entry in held or [function]]
        for own in [function, *held]:
            lines.add_own(own.__code__, ruled_out_of(own))
    addresses = [] if entries else addresses_of(found, owner, attribute)
    return {
        "python": [lines.function_of(code).key for code in entries],
        # The loader has no other name for the executable than /proc/self/exe, which only means that in this process.
        "native": [(os.path.realpath(path), address) for path, address in filter(None, addresses)],
    }


def ruled_out_of(function: Any) -> set[int]:
    """Return the lines of a function that are there only for other closures of its code."""
    if not function.__closure__:
        return set()
    from closures import ruled_out  # Most callables do without this import.

    return ruled_out(function)


def is_watched(function: Any) -> bool:
    """Tell whether something is a Python function whose lines are watched."""
    return type(function) is type(is_watched) and not function.__code__.co_filename.startswith(UNWATCHED)


def held_by(function: Any) -> list[Any]:
    """Return what a function holds of its enclosing function's variables."""
    held = []
    for cell in function.__closure__ or ():
        try:
            held.append(cell.cell_contents)
        except ValueError:
            continue  # That variable was never set.
    return held


def addresses_of(found: Any, owner: Any, attribute: str) -> list[tuple[bytes, int] | None]:
    """Return the file and the address of each C function at which a callable may begin."""
    if not native.trap:
        return []
    if isinstance(found, type):
        return constructors_of(found)
    if not isinstance(owner, type):
        return [native.trap.code_of(found)]
    if attribute in CONSTRUCTORS:
        return constructors_of(owner)
    # `key in table` goes to the slot, while dict.__contains__ is a method with code of its own.
    return [native.trap.code_of(found), own_slots(owner).get(attribute)]


def constructors_of(cls: type) -> list[tuple[bytes, int] | None]:
    """Return the addresses of a class's constructors."""
    return list(map(own_slots(cls).get, CONSTRUCTORS))


def own_slots(cls: type) -> dict[str, tuple[bytes, int] | None]:
    """Return the addresses in a class's slots, apart from those that any class may have."""
    slots_of = native.trap.slots_of
    general = [*slots_of(object).values(), *slots_of(InPython).values(), slots_of(list)["__new__"]]
    return {name: address for name, address in slots_of(cls).items() if address not in general}
