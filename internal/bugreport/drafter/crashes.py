"""The faults whose tests need a child interpreter: crashes, hangs, and answers that depend on the allocator."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from textwrap import indent

from child import Ending
from fault import DIFFERS, Fault, Run, Test
from record import Unfit
from syntax import catching, is_expression, source_of

# The short code gives a hang this many seconds. The record's reproducer has waited for longer.
HANG_SECONDS = 3
# A crash may come of what memory happens to hold, so it must happen this many times in a row.
CRASHES = 3

RUN_PYTHON = "from test.support.script_helper import assert_python_ok"
# This takes its place on an interpreter that lacks test.support.
OWN_RUN_PYTHON = """\
def assert_python_ok(*args, **env):
    import os, subprocess, sys
    child = subprocess.run([sys.executable, *args], env=os.environ | env, capture_output=True)
    assert child.returncode == 0, child
    return child.returncode, child.stdout, child.stderr"""


def child_test(code: str, has_support: bool, *statements: str) -> Test:
    """Return a test that puts some code into the variable `code`, and then runs these statements."""
    text = ascii(code) if '"""' in code else f'r"""\n{indent(code, "    ")}"""'
    head = ["import textwrap", RUN_PYTHON if has_support else OWN_RUN_PYTHON]
    return Test(head, "\n".join([f"code = textwrap.dedent({text})", *statements]))


def in_child(env: dict[str, str]) -> str:
    """Return the call that runs the variable `code` in a child, and fails unless that succeeds."""
    keywords = "".join(f", {name}={text!r}" for name, text in env.items())
    return f"assert_python_ok('-c', code{keywords})"


class Allocator(Fault):
    """The answer changes with the debug allocator, which env turns on."""

    def usual_env(self) -> dict[str, str]:
        return self.env | {"PYTHONMALLOC": "default"}

    def printing(self, *label: str) -> str:
        if not self.raised and not any(answer.raised for answer in self.record.answers):
            return super().printing()
        last = self.program.last
        printing = f"print('returns', repr({last}))" if is_expression(last) else f"{last}\nprint('returns')"
        return catching(printing, "Exception as exc", "print('raises', type(exc).__name__)")

    def endings(self, python: str) -> list[Ending]:
        """Return how the code ends under each allocator, or nothing unless the allocator is what makes them differ."""
        usual = self.run_code(self.usual_env(), python)
        debug = self.run_code(self.env, python)
        is_steady = debug == self.run_code(self.env, python)
        return [usual, debug] if is_steady and usual != debug and usual.code == debug.code == 0 else []

    def check(self) -> list[Run]:
        endings = self.endings(sys.executable)
        if not endings or not self.matches(self.lasts[0], self.record.answer):
            raise Unfit(DIFFERS)
        usual, debug = endings
        plain_env = {name: text for name, text in self.env.items() if name != "PYTHONMALLOC"}
        return [Run.of(plain_env, usual), Run.of(self.env, debug)]

    def holds_on(self, python: str) -> bool:
        return bool(self.endings(python))

    def expected(self) -> list[str]:
        return [
            "The output should not depend on the allocator. That it does suggests a read of freed or "
            "uninitialized memory."
        ]

    def tests(self, has_support: bool) -> Iterator[Test]:
        # A fix may well raise, in any statement that the hook runs in.
        steps = [
            catching(step, "Exception") if "Evil" in step and not re.match(r"try|\w+ = ", step) else step
            for step in self.program.steps
        ]
        last = self.program.last
        printing = f"print(repr({last}))" if is_expression(last) else last
        body = "\n".join([*steps, catching(printing, "Exception as exc", "print(type(exc))")])
        yield child_test(
            source_of(self.head(), *self.program.definitions, body),
            has_support,
            f"_, usual, _ = {in_child(self.usual_env())}",
            f"_, debug, _ = {in_child(self.env)}",
            "self.assertEqual(debug, usual)",
        )


class NoAnswer(Fault):
    """The call neither returns nor raises."""

    ends = False

    def watched(self, statement: str) -> str:
        """Return the last statement, with what makes the interpreter fail if it does not end."""
        return statement

    def expected(self) -> list[str]:
        return ["The call should return or raise an exception."]

    def tests(self, has_support: bool) -> Iterator[Test]:
        last = self.watched(catching(self.program.last, "Exception"))
        yield child_test(source_of(self.head(), self.test_body(last)), has_support, in_child(self.env))


class Crash(NoAnswer):
    """The interpreter dies."""

    def shows(self, ending: Ending) -> bool:
        return bool(ending.signal) and ending.signal == self.record.death

    def check(self) -> list[Run]:
        for _ in range(CRASHES - 1):
            super().check()
        return super().check()

    def holds_on(self, python: str) -> bool:
        return bool(self.run_code(self.env, python).signal)

    def shrunk(self) -> Fault:
        """Drop the statements that only the worker's heap needed. The first makes the object, and stays."""
        steps = self.given.steps
        for i in reversed(range(1, len(steps))):
            shorter = replace(self.given, steps=steps[:i] + steps[i + 1:])
            try:
                return Crash(self.record, shorter, self.env).shrunk()
            except Unfit:
                continue
        return self


class Hang(NoAnswer):
    """The call does not return."""

    def head(self) -> list[str]:
        return [*super().head(), "import faulthandler"]

    def watched(self, statement: str) -> str:
        return f"faulthandler.dump_traceback_later({HANG_SECONDS}, exit=True)\n{statement}"

    def printing(self, *label: str) -> str:
        return self.watched(self.program.last + "  # never returns")

    def shows(self, ending: Ending) -> bool:
        return ending.code == 1 and "Timeout (" in ending.output

    def holds_on(self, python: str) -> bool:
        return self.shows(self.run_code(self.env, python))
