"""Shows what a callable's author wrote. An oracle calls it as it would any function."""

from __future__ import annotations

import contextlib
import inspect
import json
import linecache

from places import LIBRARY, code_of, source_path
from resolve import Resolver


def listing(name: str, as_twin: bool = False) -> str:
    """Return, as JSON, the source of a callable that is Python, and else its signature and docstring."""
    found = Resolver(as_twin).evaluate(name)
    file, line, text = "", 0, ""
    if code := code_of(found):
        file, line = source_path(code.co_filename), code.co_firstlineno
        # inspect would not find the file of a frozen module.
        text = "".join(inspect.getblock(linecache.getlines(LIBRARY + file.removeprefix("Lib/"))[line - 1:]))
    elif isinstance(found, type) and any(map(code_of, vars(found).values())):
        with contextlib.suppress(OSError, TypeError):
            lines, line = inspect.getsourcelines(found)
            file, text = source_path(inspect.getfile(found)), "".join(lines)
    if file and text:
        return json.dumps({"file": file, "line": line, "text": text})
    signature = ""
    with contextlib.suppress(ValueError, TypeError):  # Many built-ins have none.
        signature = f"{name}{inspect.signature(found)}\n\n"
    return json.dumps({"doc": (signature + (inspect.getdoc(found) or "")).strip()})
