"""Tells which of the callable's own Python functions its calls enter. CPython 3.11 cannot tell.

It has its own tool id in sys.monitoring, so that what it switches off or leaves on changes no feedback from monitor.
"""

from __future__ import annotations

import os
import sys
from marshal import dumps

from monitor import monitoring
from places import package_of, source_path
from protocol import ENTERED, MARSHAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType

# This id of sys.monitoring is not one of those that are set aside for debuggers and profilers.
TOOL = 3
WORKER = os.path.dirname(__file__)
# Our functions that call the callable, in answer and hostile. The others build arguments, or look into results.
CALLERS = frozenset({"answer_immutable", "answer_plain", "call", "start_sequence"})
# Our function, in observe, that runs a generator which the callable has returned.
GENERATOR_RUNNER = "drain"
# The flags of code that is a function's, not a class's or a module's, and of a generator's.
CO_OPTIMIZED = 0x1
CO_GENERATOR = 0x20
# A function that has been entered this often for other reasons is not watched further, which bounds the cost.
MAX_LOOKS = 200

# The packages whose functions count. greeting fills this in.
packages: set[str] = set()
# The file, name and line of each function that is still to be reported.
entered: list[tuple[str, str, int]] = []
# How many more entries of each function are worth a look. It is 0 once the function has been reported.
looks_left: dict[tuple[str, str, int], int] = {}


def on_start(code: CodeType, _offset: int) -> object:
    """Take in the start of a function."""
    is_function = code.co_flags & CO_OPTIMIZED
    is_named = not code.co_name.startswith("<") and code.co_name != "__annotate__"
    if not is_function or not is_named or package_of(code.co_filename) not in packages:
        return monitoring.DISABLE
    function = source_path(code.co_filename), code.co_qualname, code.co_firstlineno
    left = looks_left.get(function, MAX_LOOKS)
    if left == 0:
        return monitoring.DISABLE
    if is_in_call(sys._getframe(1)):
        entered.append(function)
        looks_left[function] = 0
        return monitoring.DISABLE
    looks_left[function] = left - 1
    return None


def is_in_call(frame: FrameType) -> bool:
    """Tell whether a frame is the work of a call, or of the generator that it returned, and of no import.

    The nearest of our own functions on the stack says which it is.
    """
    while frame.f_back:
        caller = frame.f_back.f_code
        if caller.co_filename.startswith("<frozen importlib"):
            return False
        if caller.co_filename.startswith(WORKER):
            is_generator = bool(frame.f_code.co_flags & CO_GENERATOR)
            return caller.co_name in CALLERS or (caller.co_name == GENERATOR_RUNNER and is_generator)
        frame = frame.f_back
    return False


def start() -> None:
    """Begin to watch, unless that has been done or the callable is not Python."""
    if monitoring is None or not packages or monitoring.get_tool(TOOL):
        return
    monitoring.use_tool_id(TOOL, "leandiff entries")
    monitoring.register_callback(TOOL, monitoring.events.PY_START, on_start)
    monitoring.set_events(TOOL, monitoring.events.PY_START)


def report() -> bytes:
    """Encode what has been entered since the last report."""
    if not entered:
        return b""
    functions = [{"file": file, "name": name, "line": line} for file, name, line in entered]
    entered.clear()
    return ENTERED + dumps(functions, MARSHAL)
