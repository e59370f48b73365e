"""Tells which lines and branches of Python code a call is the first in this process to reach.

Each is switched off once it is reached, so watching costs nothing measurable. 3.11 cannot watch.
"""

from __future__ import annotations

import os
import sys
from marshal import dumps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

TOOL = 4
UNWATCHED = (os.path.dirname(__file__), os.path.dirname(os.__file__) + "/dis.py", "<frozen importlib", "<string>")
# A probe that was passed once, as package value reads it.
PASSED_ONCE = (1 << 8).to_bytes(8, "little")
# The same with the mark for equal operands, which here says that an exception began at the probe.
ORIGIN = (1 << 8 | 1 << 39).to_bytes(8, "little")
MAX_CONSTANT = 100

monitoring: Any = getattr(sys, "monitoring", None)
reached: list[bytes] = []
constants: list[object] = []
steps: set[object] = set()
options = {"whole_path": False}


def note(code: CodeType, *place: int) -> object:
    """Take in a line or a branch."""
    if not code.co_filename.startswith(UNWATCHED):
        reach((code.co_qualname, code.co_firstlineno, place))
    return monitoring.DISABLE


def reach(place: object, marks: bytes = PASSED_ONCE) -> None:
    """Take in anything that has a steady hash."""
    reached.append((hash(place) & 0x7FFF_FFFF | 0x8000_0000).to_bytes(4, "little") + marks)


def note_origin(error: BaseException) -> None:
    """Take in where an exception began, since a handler may put one message on many causes."""
    traceback = (error.__context__ or error).__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if traceback and not (code := traceback.tb_frame.f_code).co_filename.startswith(UNWATCHED):
        reach((code.co_qualname, traceback.tb_lineno), ORIGIN)


def note_step(text: str, ending: bytes, args: list[Any]) -> None:
    """Take in how a statement of a sequence ended, with the hooks that it was given."""
    step = text, ending, *[(arg[2][0], *arg[2][1]) for arg in args if type(arg) is tuple and arg[1:2] == ("<hostile>",)]
    if step not in steps:
        steps.add(step)
        reach(step)


def forget() -> None:
    """Report everything again, so that the next call's whole path is seen."""
    if monitoring is not None:
        monitoring.restart_events()


def enter(code: CodeType, _offset: int) -> object:
    """Take in the constants of a function, and those of its module that it names."""
    if not code.co_filename.startswith(UNWATCHED) and code.co_name != "<module>":
        module = sys._getframe(1).f_globals
        for found in (*code.co_consts, *map(module.get, code.co_names)):
            items = sorted(found, key=repr) if type(found) is frozenset else found if type(found) is tuple else [found]
            constants.extend(item for item in items[:MAX_CONSTANT] if is_constant(item))
    return monitoring.DISABLE


def is_constant(item: Any) -> bool:
    """Tell whether a value could be part of an input."""
    return type(item) in (int, float) or (type(item) in (str, bytes) and len(item) <= MAX_CONSTANT)


def start() -> None:
    """Begin to watch, unless that has been done."""
    if monitoring is None or monitoring.get_tool(TOOL):
        return
    monitoring.use_tool_id(TOOL, "leandiff")
    wanted = 0
    for name, callback in (("PY_START", enter), ("LINE", note), ("BRANCH_LEFT", note), ("BRANCH_RIGHT", note)):
        if event := getattr(monitoring.events, name, 0):
            monitoring.register_callback(TOOL, event, callback)
            wanted |= event
    monitoring.set_events(TOOL, wanted)


def report() -> bytes:
    """Encode what has been reached since the last report."""
    reply = b"&" + dumps(b"".join(reached), 2) + b"$" + dumps(constants, 2)
    reached.clear()
    constants.clear()
    return reply
