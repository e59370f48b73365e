"""Tells which of the callable's own Python functions its calls enter. 3.11 cannot tell.

It is a tool of its own beside monitor, so that what it switches off or leaves on changes no feedback.
"""

from __future__ import annotations

import os
import sys
from marshal import dumps

from monitor import monitoring
from places import home_of, source_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType

TOOL = 3
# Package oracle cuts this, and the list that follows it, from the start of a reply.
MARK = b"|"
WORKER = os.path.dirname(__file__)
# Our functions that call the callable. The others build arguments, or look into results.
CALLERS = frozenset({"answer_immutable", "answer_plain", "call", "start_sequence"})
# The flags of code that is a function's, not a class's or a module's, and of a generator's.
FUNCTION, GENERATOR = 0x1, 0x20
# A function that has been entered this often for other reasons is watched no longer, which bounds the cost.
MAX_MISSES = 200

# The files and packages whose functions count.
homes: set[str] = set()
entered: list[tuple[str, str, int]] = []
# How many more entries of each function are worth a look.
patience: dict[tuple[str, str, int], int] = {}


def enter(code: CodeType, _offset: int) -> object:
    """Take in the start of a function."""
    is_named = code.co_flags & FUNCTION and not code.co_name.startswith("<") and code.co_name != "__annotate__"
    if not is_named or home_of(code.co_filename) not in homes:
        return monitoring.DISABLE
    function = source_path(code.co_filename), code.co_qualname, code.co_firstlineno
    left = patience.get(function, MAX_MISSES)
    if left and is_in_call(sys._getframe(1)):
        entered.append(function)
        left = 0
    patience[function] = max(left - 1, 0)
    return None if left else monitoring.DISABLE


def is_in_call(frame: FrameType) -> bool:
    """Tell whether a frame is the work of a call, or of the generator that it returned, and of no import."""
    while (caller := frame.f_back) and not caller.f_code.co_filename.startswith("<frozen importlib"):
        code = caller.f_code
        if code.co_filename.startswith(WORKER):
            return code.co_name in CALLERS or (code.co_name == "drain" and bool(frame.f_code.co_flags & GENERATOR))
        frame = caller
    return False


def start() -> None:
    """Begin to watch, unless that has been done or the callable is not Python."""
    if monitoring is None or not homes or monitoring.get_tool(TOOL):
        return
    monitoring.use_tool_id(TOOL, "leandiff entries")
    monitoring.register_callback(TOOL, monitoring.events.PY_START, enter)
    monitoring.set_events(TOOL, monitoring.events.PY_START)


def report() -> bytes:
    """Encode what has been entered since the last report."""
    reply = MARK + dumps(entered, 2) if entered else b""
    entered.clear()
    return reply
