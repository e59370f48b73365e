"""Says where Python code lies: in CPython's source, or among the user's files."""

from __future__ import annotations

import os
import sys

import usercode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

LIBRARY = os.path.dirname(os.__file__) + "/"
FROZEN = "<frozen "
# No standard function has more decorators than this, and a mock would have no end of them.
MAX_WRAPPERS = 8


def source_path(filename: str) -> str:
    """Return a file's path in CPython's source, such as Lib/textwrap.py, or a user's in the workspace. Else ""."""
    if filename in usercode.loaded:
        return usercode.path_of(filename)
    if filename.startswith(FROZEN):
        module = filename.removeprefix(FROZEN).removesuffix(">")
        return f"Lib/{module.replace('.', '/')}.py"
    if filename.startswith(LIBRARY) and filename.endswith(".py"):
        return "Lib/" + filename.removeprefix(LIBRARY)
    return ""


def lines_from(code: CodeType) -> list[str]:
    """Return the lines of a function's file, from its first on. inspect cannot find a frozen module's."""
    import linecache  # Too slow an import for every start.

    path = code.co_filename
    if path.startswith(FROZEN):
        path = LIBRARY + source_path(path).removeprefix("Lib/")
    return linecache.getlines(path)[code.co_firstlineno - 1:]


def package_of(filename: str) -> str:
    """Return what holds a file directly under Lib, such as "json" or "textwrap.py", or a user's top package, or ""."""
    return usercode.loaded.get(filename) or source_path(filename).removeprefix("Lib/").partition("/")[0]


def unwrapped(function: Any) -> Any:
    """Return the function under a method, a property or some decorators."""
    if isinstance(function, property):
        function = function.fget
    if type(function).__name__ == "cached_property":
        function = function.func
    for _ in range(MAX_WRAPPERS):
        function = getattr(function, "__func__", function)
        function = getattr(function, "__wrapped__", function)
    return function


def code_of(function: Any) -> CodeType | None:
    """Return the code of a Python function, from under its decorators."""
    function = unwrapped(function)
    python_function = type(code_of)
    return function.__code__ if isinstance(function, python_function) else None


def packages_of(found: Any) -> set[str]:
    """Return the packages, as package_of names them, that a function or a class is written in."""
    files = []
    if isinstance(found, type):
        module = sys.modules.get(found.__module__)
        files.append(getattr(module, "__file__", None) or "")
        for code in map(code_of, vars(found).values()):
            # What a class takes from a decorator or a metaclass is written elsewhere.
            if code and code.co_qualname.startswith(found.__qualname__ + "."):
                files.append(code.co_filename)
    elif callable(found):
        code = code_of(found)
        if code:
            files.append(code.co_filename)
    return set(map(package_of, files)) - {""}
