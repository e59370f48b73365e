"""What a differential script imports. Here its main hands the script over to leandiff."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from leandiff_script import Unsupported, current, serve_script

ROOT = Path(current["script"]).parent.parent
PYDIFF = Path(current["driver"])


def py_result(thunk: Callable[[], Any]) -> dict[str, Any]:
    """Return the outcome of calling thunk."""
    try:
        value = thunk()
    except Exception as error:
        return {"exc": type(error).__name__, "msg": str(error)}
    return {"ok": value}


def own_loop(*_: object) -> NoReturn:
    """Stand for the names that a script needs only to compare by itself."""
    raise Unsupported("it runs the driver or compares outcomes by itself")


run_lean = agree = own_loop


def main(gen_case: Callable[..., Any], run_python: Callable[..., Any], default_cases: int = 0) -> NoReturn:
    """Draw and answer cases until leandiff has no more to ask."""
    if run_lean is not own_loop or agree is not own_loop:
        # To pass over its own comparison could pass what it would fail.
        raise Unsupported("it replaces common.run_lean or common.agree")
    serve_script(gen_case, run_python, default_cases)
