"""Describes the class of a hunted object. Go's package statement makes the statements of a sequence from that."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def describe_class(cls: type) -> dict[str, Any]:
    """Return the fields of a statement.Class."""
    return {"members": members(cls), "overridden": overridden(cls), "is_text_stream": hasattr(cls, "encoding")}


def members(cls: type) -> list[dict[str, Any]]:
    """Return the attributes of a class, but for those that it has unchanged from object."""
    found = []
    for name in dir(cls):
        member = getattr(cls, name, None)
        if member is not getattr(object, name, None):
            found.append({"name": name, "is_callable": callable(member)})
    return found


def overridden(cls: type) -> list[dict[str, Any]]:
    """Return the methods of a class's bases, other than object, that the class hides."""
    found = []
    for depth, base in enumerate(cls.__mro__[1:-1], 1):
        builtin = base.__name__ if base.__module__ == "builtins" else ""
        for name, method in vars(base).items():
            if callable(method) and getattr(cls, name, None) is not method:
                found.append({"name": name, "builtin": builtin, "depth": depth})
    return found
