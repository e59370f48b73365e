"""For each kind of fault: the code that shows it, the check that it does, and the tests that fail on it."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from textwrap import indent
from typing import Any

from actors import block, items
from program import RUN_PYTHON, STAND_INS, Program, imports_for, is_expression, source_of, tidy
from record import Record, Unfit, expression_for
from trial import Ending, probe, run

# The short code gives a hang this many seconds. The record's reproducer has waited for longer.
PATIENCE = 3
# A crash may come of what memory happens to hold, so it must repeat.
CRASHES = 3
# A test is the lines at the top of its module, and its method's body.
Tests = Iterator[tuple[list[str], str]]


def attempt(statement: str, caught: str, *handling: str) -> str:
    """Return a statement inside try."""
    return block("try", statement) + "\n" + block(f"except {caught}", *handling or ["pass"])


class Fault:
    """A call that gives a wrong answer. Subclasses are the other kinds."""

    # Whether the last statement comes to an end that a probe can tell of.
    ends = True

    def __init__(self, record: Record, program: Program, env: dict[str, str]) -> None:
        self.record, self.source, self.program, self.env = record, program, replace(program), env
        self.typed: bytes | None = ast.literal_eval(record.args[0]) if "terminal" in record.stage else None
        self.fails_allocations = "fail_allocations" in record.stage
        self.runs: list[dict[str, str]] = []
        # What the last statement does, on each twin.
        self.lasts: list[dict[str, Any]] = []
        self.prepare()
        self.check()

    def prepare(self) -> None:
        """Make the last statement the one to look at, let the others raise, and drain an iterator."""
        record, program = self.record, self.program
        if record.aspect == "arguments" and self.ends:
            is_idle = re.fullmatch(r"len\(\w+\)|\w+", program.last)
            program.steps, program.last = program.steps + [program.last] * (not is_idle), self.changed()
        elif record.is_compared and "the model raises" in record.cause:
            program.last = program.last.removesuffix(" and None")
        probed = program if self.ends and not self.fails_allocations else replace(program, last="")
        is_lenient = record.stage.get("against") in ("twin", "version")
        logs = [probe(probed, module, is_lenient, self.env, self.typed) for module in program.twins or [""]]
        if any(len(log) != len(probed.steps) + bool(probed.last) for log in logs):
            raise Unfit("the short code ends too early")
        raised = [{log[i]["raised"] for log in logs} - {""} for i in range(len(program.steps))]
        program.steps = [attempt(step, min(names) if len(names) == 1 and hasattr(builtins, min(names)) else "Exception")
                         if names else step for step, names in zip(program.steps, raised, strict=True)]
        self.lasts = [log[-1] for log in logs if probed.last]
        if any(last["lazy"] for last in self.lasts):
            program.last = f"list({program.last})"

    def changed(self) -> str:
        """Return the expression for the arguments that are left wrong. There is none for a terminal's screen."""
        variables = self.program.variables
        shift = ("sequence" in self.record.stage) - (self.typed is not None)
        if self.record.is_compared:
            index = int(ast.unparse(items(self.record.assigned("after, expected"))[0])[5:-1]) + shift
            names = [variables[index]] if index in variables else []
        else:
            names = [name for i, name in variables.items() if i >= shift]
        if not names and self.typed is None:
            raise Unfit("the argument that changes has no name")
        return f"({', '.join(names)})" if len(names) > 1 else "".join(names)

    @property
    def raised(self) -> str:
        return str(self.lasts[0]["raised"]) if self.lasts else ""

    def head(self) -> list[str]:
        return self.program.head + ["import _testcapi"] * self.fails_allocations

    def parts(self) -> list[str]:
        """Return the paragraphs of the short code."""
        return [*self.program.definitions, self.body(self.printing())]

    def body(self, last: str, on_failure: str = "pass") -> str:
        """Return the steps and a last statement. Where allocations fail, they are in a loop that fails each."""
        if not self.fails_allocations:
            return "\n".join(filter(None, [*self.program.steps, last]))
        failing = block("try", last) + "\n" + block("finally", "_testcapi.remove_mem_hooks()")
        return block("for n in range(200)", *self.program.steps,
                     attempt("_testcapi.set_nomemory(n, n + 1)\n" + failing, "MemoryError", on_failure))

    def printing(self, *label: str) -> str:
        """Return the last statement, so that it prints its value."""
        last = self.program.last
        if not last or self.fails_allocations or not self.lasts:
            return last
        if self.raised and not label:
            return last
        if not is_expression(last):
            return f"{last}\nprint({', '.join([*label, repr('no exception')])})"
        is_plain = all(re.match(r"(?!\(Ell)[-\d\[({TFNb]", step["value"]) for step in self.lasts if not step["raised"])
        return f"print({', '.join([*label, last if is_plain or last.startswith('repr(') else f'repr({last})'])})"

    def show(self, env: dict[str, str], python: str = sys.executable) -> Ending:
        """Run the short code."""
        return run(source_of(self.head(), *self.parts()), env, self.typed, python)

    def record_run(self, env: dict[str, str], ending: Ending) -> dict[str, str]:
        return {"env": " ".join(f"{k}={v}" for k, v in env.items()), "output": ending.output, "signal": ending.signal}

    def matches(self, last: dict[str, Any], seen: str) -> bool:
        """Tell whether a probe saw what the reproducer has told of."""
        if "script" in self.record.stage:
            return f"gives {last['value']}"[:900] in seen
        if self.record.aspect == "warnings" and last["warned"][:300] not in seen:
            return False
        if last["raised"]:
            return f"raises {last['message'] if self.record.aspect == 'message' else last['raised']}"[:300] in seen
        if self.record.aspect == "arguments":
            return str(last["value"]).strip("()")[:300] in seen
        if self.program.last != self.source.last and not last["lazy"]:
            return "returns None" in seen  # The lambda dropped the value, and the short code shows it.
        if last["text"] and last["text"] in seen:
            return True  # Some reproducers tell of a dict's view by its repr.
        told = f"returns {last['value']}"
        return bool(re.search(re.escape(told[:300]) + ("" if len(told) > 300 else r"(,|;| in |$)"), seen, re.M))

    def shows(self, ending: Ending) -> bool:
        """Tell whether the short code ended as the fault makes it."""
        if not self.program.last:
            return ascii(ending.output.split("Traceback")[0].encode()) in self.record.seen
        is_raised = ending.code == 1 and bool(re.search(rf"^([\w.]+\.)?{self.raised}\b", ending.output, re.M))
        return self.matches(self.lasts[0], self.record.seen) and (is_raised if self.raised else ending.code == 0)

    def check(self) -> None:
        ending = self.show(self.env)
        if not self.shows(ending):
            raise Unfit("the short code does not do what the reproducer does")
        self.runs = [self.record_run(self.env, ending)]

    def holds_on(self, python: str) -> bool:
        """Tell whether the short code shows the fault on another interpreter too."""
        ending = self.show(self.env, python)
        return self.shows(ending) and (bool(self.raised) or ending.output == self.runs[0]["output"])

    def shrunk(self) -> Fault:
        return self

    def wanted(self) -> tuple[str, Any]:
        """Return the reproducer's question, and the right answer."""
        record = self.record
        if not record.is_compared or "script" in record.stage:
            return "", None
        if record.aspect == "arguments":
            return "value", tidy(expression_for(items(record.assigned("after, expected"))[1]))
        node = record.assigned("expected")
        if record.aspect != "result":
            return record.aspect, ast.literal_eval(node)
        if "same(result, expected)" in record.reproducer:
            return "value", tidy(expression_for(node))
        return "exception", ast.literal_eval(node)

    def expected(self) -> list[str]:
        """Return what should happen: words, and then the code that they lead up to."""
        question, answer = self.wanted()
        if question == "warnings":
            return ["The warnings should be", ", ".join(f"{c}({m!a})" if m else c for c, m in answer)] if answer \
                else ["There should be no warning."]
        words = {"value": "The result should be" if self.program.last else "The screen should show",
                 "exception": "The call should raise", "message": "The message should be"}
        return [words[question], ascii(answer) if question == "message" else answer] if question else []

    def assertions(self) -> Iterator[str]:
        """Yield ways to assert the right answer, the plainest first."""
        (question, answer), last = self.wanted(), self.program.last
        if question == "value":
            if not is_expression(last):
                yield last
                return
            yield f"self.assertEqual({last}, {answer})"
            yield f"self.assertEqual(repr({last}),\n                 repr({answer}))"  # == takes 0.0 for -0.0.
        elif question == "exception" and hasattr(builtins, answer):
            yield block(f"with self.assertRaises({answer})", last)
        elif question in ("exception", "message"):
            seen = "str(cm.exception)" if question == "message" else "type(cm.exception).__name__"
            answer = answer if question == "message" else answer.rpartition(".")[2]
            cls = self.raised if question == "message" and hasattr(builtins, self.raised) else "Exception"
            yield block(f"with self.assertRaises({cls}) as cm", last) + f"\nself.assertEqual({seen}, {answer!a})"
        elif question == "warnings":
            last = attempt(last, "Exception") if self.raised else last
            if not answer:
                yield block("with warnings.catch_warnings(record=True) as caught", "warnings.simplefilter('always')",
                            last) + "\nself.assertEqual(caught, [])"
            elif len(answer) == 1 and hasattr(builtins, answer[0][0]):
                cls, message = answer[0]
                check = f"\nself.assertEqual(str(cm.warning), {message!a})" if message else ""
                yield block(f"with self.assertWarns({cls}){' as cm' * bool(message)}", last) + check

    def tests(self, has_support: bool) -> Tests:
        for assertion in self.assertions():
            body = "\n\n".join([*self.program.definitions, self.body(assertion)])
            if not self.env:
                yield self.head() + imports_for(assertion, ["warnings"]), body

    def child(self, has_support: bool, last: str) -> tuple[list[str], str]:
        """Return the head of a test that runs the code in a child, and the statement that holds the code."""
        code = source_of(self.head(), *self.program.definitions, self.body(last))
        text = f'r"""\n{indent(code, "    ")}"""' if '"""' not in code else ascii(code)
        helper = RUN_PYTHON if has_support else STAND_INS[RUN_PYTHON]
        return ["import textwrap", helper], f"code = textwrap.dedent({text})"

    def in_child(self, env: dict[str, str]) -> str:
        return f"assert_python_ok('-c', code{''.join(f', {k}={v!r}' for k, v in env.items())})"


class Leak(Fault):
    """An exception that stands for a mistake. Any other ending is right."""

    @property
    def raised(self) -> str:
        return "SystemError" if self.fails_allocations else super().raised

    def shows(self, ending: Ending) -> bool:
        if self.fails_allocations:
            return "\nSystemError" in ending.output
        return super().shows(ending) and bool(self.raised or "script" in self.record.stage)

    def expected(self) -> list[str]:
        return ["The call should return or raise a deliberate exception, and not", self.raised] if self.raised else []

    def tests(self, has_support: bool) -> Tests:
        last = attempt(self.program.last, "Exception as exc", f"self.assertNotIsInstance(exc, {self.raised})")
        yield self.head(), "\n\n".join([*self.program.definitions, self.body(last)])


class States(Fault):
    """A failed allocation leaves an object in a state that is not allowed."""

    def allowed(self) -> str:
        return tidy(expression_for(self.record.assigned("allowed")))

    def subject(self) -> str:
        if 0 not in self.program.variables:
            raise Unfit("the argument that changes has no name")
        return self.program.variables[0]

    def parts(self) -> list[str]:
        told = f"print(f'allocation {{n}} failed and left {{{self.subject()}!r}}')"
        wrong = block(f"if {self.subject()} not in {self.allowed()}", told, "break")
        return [*self.program.definitions, self.body(self.program.last, wrong)]

    def shows(self, ending: Ending) -> bool:
        return ending.code == 0 and " failed and left " in ending.output

    def holds_on(self, python: str) -> bool:
        return self.shows(self.show(self.env, python))

    def expected(self) -> list[str]:
        return ["After a MemoryError, the object should be one of", self.allowed()]

    def tests(self, has_support: bool) -> Tests:
        body = self.body(self.program.last, f"self.assertIn({self.subject()}, {self.allowed()})")
        yield self.head(), "\n\n".join([*self.program.definitions, body])


class Twins(Fault):
    """The C and Python implementations differ. A fix of either one ends the fault."""

    def parts(self) -> list[str]:
        last = self.printing("name")
        if any(step["raised"] for step in self.lasts):
            last = attempt(last, "Exception as exc", "print(name, 'raises', repr(exc))")
        loop = "for name, module in ('C:', {}), ('Python:', {})".format(*self.program.twins)
        return [*self.program.definitions, block(loop, self.body(last))]

    def shows(self, ending: Ending) -> bool:
        answers = re.findall(r"^(?:C|Python): (.*)", ending.output, re.M)
        seen = self.record.seen
        sides = [seen, seen] if self.record.aspect == "arguments" else seen.split(" in C, and ", 1)
        return ending.code == 0 and len(set(answers)) == 2 and " at 0x" not in "".join(answers) \
            and all(map(self.matches, self.lasts, sides))

    def holds_on(self, python: str) -> bool:
        return self.shows(self.show(self.env, python))

    def expected(self) -> list[str]:
        return ["The C and pure-Python implementations should agree."]

    def tests(self, has_support: bool) -> Tests:
        last = self.program.last
        # Twins have classes of their own, whose instances are never equal.
        has_objects = any("Ellipsis" in step["value"] for step in self.lasts)
        is_hidden = any(step["raised"] for step in self.lasts) and not last.startswith("repr(")
        for form in ["return repr({})"] if has_objects or is_hidden else ["return {}", "return repr({})"]:
            giving = form.format(last) if is_expression(last) else last
            if any(step["raised"] for step in self.lasts):
                giving = attempt(giving, "Exception as exc", "return type(exc).__name__")
            outcome = block("def outcome(module)", *self.program.definitions, self.body(giving))
            yield self.head(), outcome + "\n\nself.assertEqual(outcome({}), outcome({}))".format(*self.program.twins)


class Allocator(Fault):
    """The answer changes with the debug allocator."""

    def usual(self) -> dict[str, str]:
        return self.env | {"PYTHONMALLOC": "default"}

    def printing(self, *label: str) -> str:
        if not self.raised and "raises" not in self.record.cause:
            return super().printing()
        last = self.program.last
        told = f"print('returns', repr({last}))" if is_expression(last) else last + "\nprint('returns')"
        return attempt(told, "Exception as exc", "print('raises', type(exc).__name__)")

    def endings(self, python: str) -> list[Ending]:
        """Return how the code ends under each allocator, or nothing unless the allocator is what makes them differ."""
        usual, debug, again = (self.show(env, python) for env in (self.usual(), self.env, self.env))
        return [usual, debug] if usual != debug == again and usual.code == debug.code == 0 else []

    def check(self) -> None:
        endings = self.endings(sys.executable)
        if not endings or not self.matches(self.lasts[0], self.record.seen.partition("with the debug allocator")[2]):
            raise Unfit("the short code does not do what the reproducer does")
        plain = {name: text for name, text in self.env.items() if name != "PYTHONMALLOC"}
        self.runs = [*map(self.record_run, (plain, self.env), endings)]

    def holds_on(self, python: str) -> bool:
        return bool(self.endings(python))

    def expected(self) -> list[str]:
        return ["The output should not depend on the allocator. That it does suggests a read of freed or "
                "uninitialized memory."]

    def tests(self, has_support: bool) -> Tests:
        # A fix may well raise, in any statement that the hook runs in.
        steps, last = self.program.steps, self.program.last
        self.program.steps = [attempt(s, "Exception") if "Evil" in s and not re.match(r"try|\w+ = ", s) else s
                              for s in steps]
        told = f"print(repr({last}))" if is_expression(last) else last
        head, code = self.child(has_support, attempt(told, "Exception as exc", "print(type(exc))"))
        self.program.steps = steps
        yield head, (f"{code}\n_, usual, _ = {self.in_child(self.usual())}\n_, debug, _ = {self.in_child(self.env)}\n"
                     "self.assertEqual(debug, usual)")


class Crash(Fault):
    """The interpreter dies."""

    ends = False

    def shows(self, ending: Ending) -> bool:
        return bool(ending.signal) and f"dies with {ending.signal}" in self.record.seen

    def check(self) -> None:
        for _ in range(CRASHES):
            super().check()

    def holds_on(self, python: str) -> bool:
        return bool(self.show(self.env, python).signal)

    def shrunk(self) -> Fault:
        """Drop the statements that only the worker's heap needed."""
        steps = self.source.steps
        for i in reversed(range(1, len(steps))):
            try:
                return Crash(self.record, replace(self.source, steps=steps[:i] + steps[i + 1:]), self.env).shrunk()
            except Unfit:
                continue
        return self

    def expected(self) -> list[str]:
        return ["The call should return or raise an exception."]

    def tests(self, has_support: bool) -> Tests:
        head, code = self.child(has_support, self.watched(attempt(self.program.last, "Exception")))
        yield head, f"{code}\n{self.in_child(self.env)}"

    def watched(self, statement: str) -> str:
        return statement


class Hang(Crash):
    """The call does not return."""

    def head(self) -> list[str]:
        return [*super().head(), "import faulthandler"]

    def watched(self, statement: str) -> str:
        return f"faulthandler.dump_traceback_later({PATIENCE}, exit=True)\n{statement}"

    def printing(self, *label: str) -> str:
        return self.watched(self.program.last + "  # never returns")

    def shows(self, ending: Ending) -> bool:
        return ending.code == 1 and "Timeout (" in ending.output

    def check(self) -> None:
        Fault.check(self)

    def holds_on(self, python: str) -> bool:
        return self.shows(self.show(self.env, python))

    def shrunk(self) -> Fault:
        return self


def fault_of(record: Record, program: Program, env: dict[str, str]) -> Fault:
    """Return the fault that a program shows, or raise Unfit."""
    kinds = {"crash": Crash, "hang": Hang, "leak": Leak, "twin": Twins, "allocator": Allocator}
    kind = kinds.get(record.kind, States if "fail_allocations" in record.stage else Fault)
    try:
        return kind(record, program, env)
    except Unfit:
        if kind.ends or not is_expression(program.last):
            raise
    # A worker uses up an iterator, and that may be where it stopped.
    return kind(record, replace(program, last=f"list(zip(range(200_000), {program.last}))"), env)
