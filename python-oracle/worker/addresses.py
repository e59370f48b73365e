"""Says where the machine code of a callable in C begins. It is a service: see protocol.SERVICES."""

from __future__ import annotations

import json
import os

import entries
import native
from guard import refusals
from resolve import is_python

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def address(question: str) -> str:
    """Given the trap module's path and a dotted name, return a file and an address in it, or null. Both are JSON."""
    trap, name = json.loads(question)
    native.trap = native.trap or native.load(os.fsencode(trap))
    found, owner, attribute = entries.look_up(name, as_twin=False)
    refusals.clear()  # The import did without what it was refused.
    places = own_constructors(found) if isinstance(found, type) else entries.addresses_of(found, owner, attribute)
    for path, offset in filter(None, places):
        return json.dumps({"file": os.fsdecode(os.path.realpath(path)), "address": offset})
    return json.dumps(None)


def own_constructors(cls: Any) -> list[tuple[bytes, int] | None]:
    """Return the addresses of the constructors that a class in C does not inherit, with that of __init__ first."""
    if is_python(cls):
        return []
    slots = native.trap.slots_of(cls)
    special = entries.constructors_of(cls)
    return [slots[name] for name in ("__init__", "__new__") if name in vars(cls) and slots[name] in special]
