"""Tells which lines and branches of Python code a call is the first in this process to reach.

They are reported as probes, in the form that value/feedback.go reads, along with the constants of the functions that
were entered. Each place is switched off once it is reached, so watching costs nothing measurable. CPython 3.11 has no
sys.monitoring, and reports only the steps of sequences.
"""

from __future__ import annotations

import os
import sys
from marshal import dumps

from build import HOSTILE
from protocol import CONSTANTS, MARSHAL, PROBES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# This id of sys.monitoring is not one of those that are set aside for debuggers and profilers.
TOOL = 4
# Our own code, the module that leak uses, imports, and the functions that build compiles.
UNWATCHED = (os.path.dirname(__file__), os.path.dirname(os.__file__) + "/dis.py", "<frozen importlib", "<string>")
# The marks of a probe that went the true way once.
PASSED_ONCE = (1 << 8).to_bytes(8, "little")
# The same with the mark for equal operands, which here says that an exception began at the probe.
ORIGIN = (1 << 8 | 1 << 39).to_bytes(8, "little")
# This bit keeps our sites apart from a model's.
SITE_BIT = 1 << 31
# A longer text is prose and no token, and a longer tuple is a table of data.
MAX_CONSTANT = 100

monitoring: Any = getattr(sys, "monitoring", None)
# The probes and the constants that are still to be reported.
reached: list[bytes] = []
constants: list[object] = []
# What note_step has reported already.
known_steps: set[object] = set()
# answer_batch sets this from each batch's header.
options = {"whole_path": False}


def start() -> None:
    """Begin to watch, unless that has been done."""
    if monitoring is None or monitoring.get_tool(TOOL):
        return
    monitoring.use_tool_id(TOOL, "leandiff")
    callbacks = {"PY_START": on_start, "LINE": on_place, "BRANCH_LEFT": on_place, "BRANCH_RIGHT": on_place}
    wanted = 0
    for name, callback in callbacks.items():
        event = getattr(monitoring.events, name, 0)  # The two for branches came with 3.14.
        if event:
            monitoring.register_callback(TOOL, event, callback)
            wanted |= event
    monitoring.set_events(TOOL, wanted)


def forget() -> None:
    """Report everything again, so that the next call's whole path is seen."""
    if monitoring is not None:
        monitoring.restart_events()


def report() -> bytes:
    """Encode what has been reached since the last report."""
    reply = PROBES + dumps(b"".join(reached), MARSHAL) + CONSTANTS + dumps(constants, MARSHAL)
    reached.clear()
    constants.clear()
    return reply


def reach(place: object, marks: bytes = PASSED_ONCE) -> None:
    """Add a probe. Its site is the hash of place, which must be the same in every worker."""
    site = hash(place) % SITE_BIT | SITE_BIT
    reached.append(site.to_bytes(4, "little") + marks)


def on_place(code: CodeType, *place: int) -> object:
    """Take in a line or a branch."""
    if not code.co_filename.startswith(UNWATCHED):
        reach((code.co_qualname, code.co_firstlineno, place))
    return monitoring.DISABLE


def on_start(code: CodeType, _offset: int) -> object:
    """Take in the constants of a function, and those of its module that it names."""
    if not code.co_filename.startswith(UNWATCHED) and code.co_name != "<module>":
        module = sys._getframe(1).f_globals
        for found in (*code.co_consts, *map(module.get, code.co_names)):
            constants.extend(filter(is_constant, items_of(found)[:MAX_CONSTANT]))
    return monitoring.DISABLE


def items_of(found: Any) -> Any:
    """Return the items of a tuple or a frozenset in a steady order. Any other value is its own one item."""
    if type(found) is frozenset:
        return sorted(found, key=repr)
    return found if type(found) is tuple else [found]


def is_constant(item: Any) -> bool:
    """Tell whether a value could be part of an input."""
    if type(item) in (str, bytes):
        return len(item) <= MAX_CONSTANT
    return type(item) in (int, float)


def note_origin(error: BaseException) -> None:
    """Take in where an exception began, since a handler may put one message on many causes."""
    traceback = (error.__context__ or error).__traceback__
    if not traceback:
        return
    while traceback.tb_next:
        traceback = traceback.tb_next
    code = traceback.tb_frame.f_code
    if not code.co_filename.startswith(UNWATCHED):
        reach((code.co_qualname, traceback.tb_lineno), ORIGIN)


def note_step(text: str, ending: bytes, parts: tuple[Any, ...]) -> None:
    """Take in how a statement of a sequence ended, with the hooks that it was given. C code gives no other feedback."""
    hooks = []
    for part in parts:
        if type(part) is tuple and part[1:2] == (HOSTILE,):
            hook, actions = part[2][:2]
            hooks.append((hook, *actions))
    step = text, ending, *hooks
    if step not in known_steps:
        known_steps.add(step)
        reach(step)
