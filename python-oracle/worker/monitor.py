"""Listens to sys.monitoring, and makes probes of the branches that a call is the first in this process to take.

Probes have the form that value/feedback.go reads. Lines go to the module lines. Each place is switched off once it is
reached, so watching costs nothing measurable. CPython 3.11 has no sys.monitoring, and reports only the steps of
sequences.
"""

from __future__ import annotations

import os
import sys
from marshal import dumps

import lines
import native
from build import HOSTILE
from protocol import MARSHAL, PROBES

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

monitoring: Any = getattr(sys, "monitoring", None)
# The probes that are still to be reported.
reached: list[bytes] = []
# What note_step has reported already.
known_steps: set[object] = set()
# answer_batch sets this from each batch's header.
options = {"whole_path": False}
wanted_events = 0
# How many imports are under way, and whether a place has been switched off because of one.
import_depth = 0
has_skipped = False


def start() -> None:
    """Get ready to listen."""
    global wanted_events
    if monitoring is None:
        return
    monitoring.use_tool_id(TOOL, "leandiff")
    callbacks: dict[str, Any] = {
        "PY_START": on_start, "LINE": on_line, "BRANCH_LEFT": on_place, "BRANCH_RIGHT": on_place,
    }
    for name, callback in callbacks.items():
        event = getattr(monitoring.events, name, 0)  # The two for branches came with 3.14.
        if event:
            monitoring.register_callback(TOOL, event, native.aside(callback))
            wanted_events |= event


def listen(is_on: bool) -> None:
    """Begin or cease to listen."""
    if monitoring is not None:
        monitoring.set_events(TOOL, wanted_events if is_on else 0)


def begin_import() -> None:
    """Switch off each place unheard from now on. To listen to a large import would take longer than a call may."""
    global import_depth
    import_depth += 1


def end_import() -> None:
    """Listen again to the places that were switched off during an import, since a call may yet reach them."""
    global import_depth, has_skipped
    import_depth -= 1
    if import_depth == 0 and has_skipped:
        has_skipped = False
        forget()


def forget() -> None:
    """Report everything again, so that the next call's whole path is seen."""
    if monitoring is not None:
        monitoring.restart_events()


def report() -> bytes:
    """Encode what has been reached since the last report."""
    reply = PROBES + dumps(b"".join(reached), MARSHAL)
    reached.clear()
    return reply


def reach(place: object, marks: bytes = PASSED_ONCE) -> None:
    """Add a probe. Its site is the hash of place, which must be the same in every worker."""
    site = hash(place) % SITE_BIT | SITE_BIT
    reached.append(site.to_bytes(4, "little") + marks)


def on_place(code: CodeType, *place: int) -> object:
    """Make a probe of a branch, or of a line on a whole path."""
    global has_skipped
    if code.co_filename.startswith(UNWATCHED):
        return monitoring.DISABLE
    if import_depth:
        has_skipped = True
    else:
        reach((code.co_qualname, code.co_firstlineno, place))
    return monitoring.DISABLE


def on_line(code: CodeType, line: int) -> object:
    """Take in a line."""
    if options["whole_path"] or import_depth or code.co_filename.startswith(UNWATCHED):
        return on_place(code, line)
    return monitoring.DISABLE if lines.take_in(sys._getframe(1), line) else None


def on_start(code: CodeType, _offset: int) -> object:
    """Take in the line of a function whose body is on the line of its def. CPython may send no event for that."""
    if options["whole_path"] or code.co_filename.startswith(UNWATCHED):
        return monitoring.DISABLE
    if import_depth:
        return on_place(code)
    frame = sys._getframe(1)
    is_done = lines.first_line_of(code) != frame.f_lineno or lines.take_in(frame, frame.f_lineno)
    return monitoring.DISABLE if is_done else None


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
