"""Says where Python code lies in CPython's source."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

LIBRARY = os.path.dirname(os.__file__) + "/"
FROZEN = "<frozen "
# No standard function has more decorators than this, and a mock would have no end of them.
MAX_WRAPPERS = 8


def source_path(filename: str) -> str:
    """Return a file's path in CPython's source, such as Lib/textwrap.py, or "" if it is not in the library."""
    if filename.startswith(FROZEN):
        return f"Lib/{filename[len(FROZEN):-1].replace('.', '/')}.py"
    return "Lib/" + filename[len(LIBRARY):] if filename.startswith(LIBRARY) and filename.endswith(".py") else ""


def home_of(filename: str) -> str:
    """Return the file or the package, directly under Lib, that holds a file, or ""."""
    return source_path(filename).removeprefix("Lib/").partition("/")[0]


def code_of(function: Any) -> CodeType | None:
    """Return the code of a Python function, from under its decorators."""
    for _ in range(MAX_WRAPPERS):
        function = getattr(function, "__func__", function)
        function = getattr(function, "__wrapped__", function)
    return function.__code__ if isinstance(function, type(code_of)) else None


def homes_of(found: Any) -> set[str]:
    """Return the files and packages that a function or a class is written in."""
    if isinstance(found, type):
        # What a class takes from a decorator or a metaclass is written elsewhere.
        codes = [code for code in map(code_of, vars(found).values())
                 if code and code.co_qualname.startswith(found.__qualname__ + ".")]
        files = [getattr(sys.modules.get(found.__module__), "__file__", None) or "", *(c.co_filename for c in codes)]
    else:
        files = [code.co_filename] if callable(found) and (code := code_of(found)) else []
    return set(map(home_of, files)) - {""}
