"""Shows what a callable's author wrote. It is a service: see protocol.SERVICES."""

from __future__ import annotations

import contextlib
import inspect
import json

from places import code_of, lines_from, source_path
from resolve import Resolver


def listing(name: str, as_twin: bool = False) -> str:
    """Return, as JSON, the source of a callable that is Python, and else its signature and docstring."""
    found = Resolver(as_twin).evaluate(name)
    file, line, lines = source_of(found)
    if file and lines:
        return json.dumps({"file": file, "line": line, "text": "".join(lines)})
    signature = ""
    with contextlib.suppress(ValueError, TypeError):  # Many built-ins have none.
        signature = f"{name}{inspect.signature(found)}\n\n"
    doc = signature + (inspect.getdoc(found) or "")
    return json.dumps({"doc": doc.strip()})


def source_of(found: object) -> tuple[str, int, list[str]]:
    """Return the file, the first line and the lines of a function or a class. They are empty if it is not Python."""
    code = code_of(found)
    if code:
        return source_path(code.co_filename), code.co_firstlineno, inspect.getblock(lines_from(code))
    if isinstance(found, type) and any(map(code_of, vars(found).values())):
        with contextlib.suppress(OSError, TypeError):
            lines, line = inspect.getsourcelines(found)
            return source_path(inspect.getfile(found)), line, lines
    return "", 0, []
