"""What all kinds of fault share: turning a program into short code, and checking that the code shows the fault.

Making a Fault has two parts. `prepare` runs the statements one at a time, and adapts them to what they did. `check`
runs the finished code, and raises Unfit unless it does what the record's reproducer has just done.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from child import Ending, Step, run, step_through
from program import Program
from record import Answer, Record, Unfit
from syntax import block, catching, is_builtin, is_expression, source_of

# How many characters of two answers are compared. The output that phrases.py reads has room for two this long, or for
# one outcome of a script.
COMPARED = 300
COMPARED_OF_SCRIPT = 900
# Observed values that print as they would under repr: numbers, bytes, containers, True, False and None.
PRINTS_AS_REPR = re.compile(r"(?!\(Ell)[-\d\[({TFNb]")
# A statement that was only there to look at an object.
IDLE = re.compile(r"len\(\w+\)|\w+")
DIFFERS = "the short code does not do what the reproducer does"
UNNAMED = "the argument that changes has no name"


@dataclass
class Test:
    """A test: the lines at the top of its module, and its method's body."""

    head: list[str]
    body: str


@dataclass
class Run:
    """A run of the short code, as the report shows it."""

    env: str
    output: str
    signal: str

    @classmethod
    def of(cls, env: dict[str, str], ending: Ending) -> Run:
        return cls(" ".join(f"{name}={text}" for name, text in env.items()), ending.output, ending.signal)


def tolerating(step: str, raised: set[str]) -> str:
    """Return a step that goes on after the exceptions that it was seen to raise."""
    if not raised:
        return step
    name, *others = raised
    return catching(step, name if is_builtin(name) and not others else "Exception")


def ends_in(exception: str, output: str) -> bool:
    """Tell whether some output has the last line of a traceback for a class."""
    return bool(re.search(rf"^([\w.]+\.)?{exception}\b", output, re.M))


class Fault:
    """A call that answers as it did in the reproducer. Subclasses know why that is wrong."""

    # Whether the last statement comes to an end, so that it can be stepped through.
    ends = True

    def __init__(self, record: Record, program: Program, env: dict[str, str]) -> None:
        self.record = record
        self.env = env
        # The program as it was given, and the copy that prepare adapts.
        self.given = program
        self.program = replace(program)
        self.typed: bytes | None = ast.literal_eval(record.request.args[0]) if record.is_on_terminal else None
        # What the last statement does, on each twin if there are two. prepare sets it.
        self.lasts: list[Step] = []
        self.prepare()
        self.runs = self.check()

    def prepare(self) -> None:
        """Make the last statement the one to look at, let the others raise, and use up an iterator."""
        program = self.program
        if self.record.aspect == "arguments" and self.ends:
            if not IDLE.fullmatch(program.last):
                program.steps = program.statements
            program.last = self.changed()
        elif self.record.check == "exception":
            # A model's lambda may drop a value that should not have been there at all.
            program.last = program.last.removesuffix(" and None")

        has_last = bool(program.last) and self.ends and not self.record.fails_allocations
        stepped = program if has_last else replace(program, last="")
        logs = [step_through(stepped, module, self.record, self.env, self.typed) for module in program.twins or [""]]
        if any(len(log) != len(program.steps) + has_last for log in logs):
            raise Unfit("the short code ends too early")

        program.steps = [
            tolerating(step, {log[i].raised for log in logs if log[i].raised}) for i, step in enumerate(program.steps)
        ]
        if has_last:
            self.lasts = [log[-1] for log in logs]
        if any(last.is_iterator for last in self.lasts):
            program.last = f"list({program.last})"

    def changed(self) -> str:
        """Return the expression for the arguments that are left wrong. There is none for a terminal's screen."""
        variables = self.program.variables
        # Among the variables, a sequence's object comes before the arguments, and what is typed has no place.
        shift = self.record.is_sequence - self.record.is_on_terminal
        if self.record.check == "argument":
            names = [name for i, name in variables.items() if i == self.record.argument + shift]
        else:
            names = [name for i, name in variables.items() if i >= shift]
        if not names and self.typed is None:
            raise Unfit(UNNAMED)
        return f"({', '.join(names)})" if len(names) > 1 else "".join(names)

    @property
    def raised(self) -> str:
        """The name of the exception that the short code ends in, or nothing."""
        return self.lasts[0].raised if self.lasts else ""

    # Writing the short code.

    def head(self) -> list[str]:
        """Return the lines at the top of the short code."""
        return [*self.program.head, "import _testcapi"] if self.record.fails_allocations else self.program.head

    def paragraphs(self) -> list[str]:
        """Return what follows them."""
        return [*self.program.definitions, self.body(self.printing())]

    def body(self, last: str, on_failure: str = "pass") -> str:
        """Return the steps and a last statement. Where allocations fail, they are in a loop that fails each."""
        if not self.record.fails_allocations:
            return "\n".join(filter(None, [*self.program.steps, last]))
        unhooking = block("try", last) + "\n" + block("finally", "_testcapi.remove_mem_hooks()")
        failing = catching("_testcapi.set_nomemory(n, n + 1)\n" + unhooking, "MemoryError", on_failure)
        return block("for n in range(200)", *self.program.steps, failing)

    def printing(self, *label: str) -> str:
        """Return the last statement, so that it prints its value after a label."""
        last = self.program.last
        if not self.lasts or (self.raised and not label):
            return last
        if not is_expression(last):
            return f"{last}\nprint({', '.join([*label, repr('no exception')])})"
        is_plain = all(PRINTS_AS_REPR.match(step.value) for step in self.lasts if not step.raised)
        shown = last if is_plain or last.startswith("repr(") else f"repr({last})"
        return f"print({', '.join([*label, shown])})"

    # Checking it.

    def run_code(self, env: dict[str, str], python: str = sys.executable) -> Ending:
        """Run the short code."""
        return run(source_of(self.head(), *self.paragraphs()), env, self.typed, python)

    def matches(self, step: Step, answer: Answer) -> bool:
        """Tell whether the last statement did what the call did in the reproducer."""
        aspect = self.record.aspect
        if self.record.is_script:
            return step.value[:COMPARED_OF_SCRIPT] == answer.result[:COMPARED_OF_SCRIPT]
        if aspect == "warnings" and step.warnings[:COMPARED] != answer.warnings[:COMPARED]:
            return False
        if step.raised and aspect == "message":
            return step.exception[:COMPARED] == answer.result[:COMPARED]
        if step.raised:
            return step.raised == answer.raised
        if aspect == "arguments":
            return step.value.strip("()")[:COMPARED] in answer.arguments
        if self.program.last != self.given.last and not step.is_iterator:
            return answer.result == "None"  # The lambda dropped the value, and the short code shows it.
        if step.view and step.view in answer.result:
            return True  # Some reproducers give a dict's view by its repr.
        return not answer.raised and step.value[:COMPARED] == answer.result[:COMPARED]

    def shows(self, ending: Ending) -> bool:
        """Tell whether the short code ended as the fault makes it."""
        if not self.program.last:
            screen = ending.output.split("Traceback")[0]
            return ascii(screen.encode()) in self.record.answer.arguments
        if not self.matches(self.lasts[0], self.record.answer):
            return False
        if self.raised:
            return ending.code == 1 and ends_in(self.raised, ending.output)
        return ending.code == 0

    def check(self) -> list[Run]:
        """Return the runs of the short code that show the fault, or raise Unfit."""
        ending = self.run_code(self.env)
        if not self.shows(ending):
            raise Unfit(DIFFERS)
        return [Run.of(self.env, ending)]

    def holds_on(self, python: str) -> bool:
        """Tell whether the short code shows the fault on another interpreter too. Tracebacks differ by version."""
        ending = self.run_code(self.env, python)
        return self.shows(ending) and (bool(self.raised) or ending.output == self.runs[0].output)

    def shrunk(self) -> Fault:
        """Return the same fault with fewer statements, if it can do with fewer."""
        return self

    # Saying what is right.

    def expected(self) -> list[str]:
        """Return what should happen: words, and then the code that they lead up to."""
        return []

    def tests(self, has_support: bool) -> Iterator[Test]:
        """Yield tests that may fail on the fault, the plainest first. has_support is whether test.support is there."""
        return iter([])

    def test_body(self, last: str, on_failure: str = "pass") -> str:
        """Return the short code, but for its head, with another last statement."""
        return "\n\n".join([*self.program.definitions, self.body(last, on_failure)])
