"""Passes the arguments of a case as a convention says: by keyword, as *args, or not at all.

internal/parameter/convention.go describes conventions. Under "0, 1:length, 2:byteorder, signed=3", the case
(5, OMITTED, "little", True) is the call function(5, byteorder="little", signed=True). The case itself stays one flat
tuple, so all else sees and reports its arguments in their places.
"""

from __future__ import annotations

import sys

from observe import OMITTED, SELF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

BY_POSITION, BY_KEYWORD, STARRED = range(3)


def parse(item: str) -> tuple[int, int, str]:
    """Return the index, the way and the name in one item of a convention."""
    if item.startswith("*"):
        return int(item[1:]), STARRED, ""
    if "=" in item:
        name, _, index = item.partition("=")
        return int(index), BY_KEYWORD, sys.intern(name)
    index, _, name = item.partition(":")
    return int(index), BY_POSITION, sys.intern(name)


def following(convention: str, function: Function) -> Function:
    """Return a function of a case's arguments, which calls another under a convention."""
    if not convention:
        return function
    items = convention.split(", ")
    returns_self = items[-1] == "self"
    passings = [parse(item) for item in items if item != "self"]

    def call(*args: Any) -> Any:
        positional: list[Any] = []
        keywords = {}
        follows_omitted = False
        for index, way, name in passings:
            arg = args[index] if index < len(args) else OMITTED
            if type(arg) is tuple and arg and arg[0] is ...:
                if arg == OMITTED:
                    follows_omitted = True
                    continue
                arg = args[0]
            if way == STARRED:
                positional += arg
            elif way == BY_KEYWORD or follows_omitted:
                keywords[name] = arg
            else:
                positional.append(arg)
        result = function(*positional, **keywords)
        return SELF if returns_self and result is args[0] else result

    return call
