"""Notes which lines of Python the calls are the first in this process to reach. monitor passes on the events.

Only the work of a call counts. The worker runs library code too, as when it builds a Fraction for an argument or takes
the repr of a result, and so does an import.
"""

from __future__ import annotations

import os

import usercode
from places import package_of, source_path
from protocol import CASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

WORKER = os.path.dirname(__file__)
# Our functions that call the callable, in answer, hostile and terminal, or that run an iterator which it has returned,
# in observe, native and steps.
CALLERS = frozenset({"answer_immutable", "answer_plain", "call", "start_sequence", "drain", "__iter__", "take_step"})
# The flag of code that is a function's, and not a class's or a module's.
CO_OPTIMIZED = 0x1
# A line that has run this often for other reasons is not watched further, which bounds the cost.
MAX_LOOKS = 200

# The packages that the callable's expression names. greeting fills this in.
packages: set[str] = set()
# watch puts the progress marker here.
counter = memoryview(b"")


class Function:
    """A named function, with the lambdas and generator expressions in it."""

    def __init__(self, code: CodeType) -> None:
        self.codes = [code]
        for outer in self.codes:
            self.codes += [inner for inner in codes_in(outer) if not is_named(inner)]
        self.key = source_path(code.co_filename) or code.co_filename, code.co_qualname, code.co_firstlineno
        self.is_own = False
        # The lines that the callable cannot reach, though another closure of the same code may. add_own sets them.
        self.ruled_out: set[int] = set()
        # The constants of each line. They are looked up when a call first enters the function.
        self.constants: dict[int, list[Any]] = {}
        # How many of the user's modules had been loaded by then. One that a call imports later may hold more.
        self.modules_seen = 0
        self.looks: dict[int, int] = {}
        self.reached: set[int] = set()
        # The case and the line of each hit that is still to be reported.
        self.hits: list[tuple[int, int]] = []

    def look_up_constants(self, frame: FrameType | None) -> None:
        from constants import by_line  # A callable in C does without this import.

        self.constants = {}
        self.modules_seen = len(usercode.loaded)
        for code in self.codes:
            try:
                lines = by_line(code, frame)
            except Exception:
                # It would come out of the call, as if CPython had raised it. So do without what the names stand for.
                lines = by_line(code, None)
            for line, found in lines.items():
                self.constants.setdefault(line, []).extend(found)

    def describe(self) -> dict[str, Any]:
        """Return the fields that internal/watch reads, and forget the hits."""
        hits, self.hits = self.hits, []
        return {
            "key": self.key,
            "has_file": bool(source_path(self.codes[0].co_filename)),
            "own": self.is_own,
            "near": package_of(self.codes[0].co_filename) in packages,
            "lines": sorted(item for item in self.constants.items() if item[0] not in self.ruled_out),
            "hits": hits,
        }


# The function of each code object, by the object's id. The function keeps the object alive.
functions: dict[int, Function] = {}
# The functions that are to be described in the next report.
changed: dict[Function, None] = {}


def codes_in(code: CodeType) -> list[CodeType]:
    """Return the code of what is defined in a function, apart from annotations."""
    return [inner for inner in code.co_consts if type(inner) is type(code) and inner.co_name != "__annotate__"]


def is_named(code: CodeType) -> bool:
    """Tell whether code is that of a def."""
    return bool(code.co_flags & CO_OPTIMIZED) and not code.co_name.startswith("<")


def function_of(code: CodeType) -> Function:
    """Return the function that some code is, or is part of."""
    if id(code) not in functions:
        function = Function(code)
        functions.update(dict.fromkeys(map(id, function.codes), function))
    return functions[id(code)]


def add_own(code: CodeType, ruled_out: set[int]) -> None:
    """Have a function of the callable's own reported even if no call enters it, and so those defined in it."""
    function = function_of(code)
    # Two methods of an object may be closures of one code, and then a line counts if either can reach it.
    function.ruled_out = function.ruled_out & ruled_out if function.is_own else ruled_out
    function.is_own = True
    function.look_up_constants(None)
    changed[function] = None
    for outer in function.codes:
        for inner in filter(is_named, codes_in(outer)):
            add_own(inner, set())


def first_line_of(code: CodeType) -> int:
    """Return the line that a function runs first."""
    from constants import instructions  # A callable in C does without this import.

    return next((line for line, _, _ in instructions(code)), 0)


def take_in(frame: FrameType, line: int) -> bool:
    """Take in a line that is about to run, and tell whether it needs no more watching."""
    function = function_of(frame.f_code)
    if line in function.reached:
        return True
    if not is_in_call(frame):
        function.looks[line] = function.looks.get(line, 0) + 1
        # A line of the callable's own is never given up, since missing it would show a gap that is none.
        return function.looks[line] > MAX_LOOKS and not function.is_own
    if not function.reached or function.modules_seen < len(usercode.loaded):
        function.look_up_constants(frame)
    function.reached.add(line)
    function.hits.append((counter[CASE], line))
    changed[function] = None
    return True


def is_in_call(frame: FrameType) -> bool:
    """Tell whether a frame is the work of a call, or of the iterator that it returned, and of no import.

    The nearest of our own functions on the stack says which it is. A thread that a call has started has none.
    """
    while frame.f_back:
        caller = frame.f_back.f_code
        if caller.co_filename.startswith("<frozen importlib"):
            return False
        if caller.co_filename.startswith(WORKER):
            return caller.co_name in CALLERS
        frame = frame.f_back
    return True


def take_changed() -> list[dict[str, Any]]:
    """Describe the functions that have had a hit since the last time."""
    described = [function.describe() for function in changed]
    changed.clear()
    return described
