"""The faults in which a call ends, and ends wrongly."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from child import Ending
from fault import UNNAMED, Fault, Test
from record import Unfit
from syntax import block, catching, expression_for, imports_for, is_builtin, is_expression, parse


class WrongAnswer(Fault):
    """A call does not answer as its model does. Each subclass is for one part of the answer."""

    def assertions(self) -> Iterator[str]:
        """Yield ways to assert the right answer, the plainest first."""
        raise NotImplementedError

    def class_modules(self) -> list[str]:
        """Return the modules of the classes that an expected instance may have."""
        return [text.partition("(")[0].rpartition(".")[0] for text in self.record.pyclasses]

    def tests(self, has_support: bool) -> Iterator[Test]:
        if self.env:
            return  # A test runs in its suite's process, whose hash seed it cannot set.
        for assertion in self.assertions():
            imports = imports_for(assertion, ["warnings", *self.class_modules()])
            yield Test(self.head() + imports, self.test_body(assertion))


class WrongValue(WrongAnswer):
    """The result is wrong, or what is left in an argument."""

    def expected(self) -> list[str]:
        words = "The result should be" if self.program.last else "The screen should show"
        return [words, expression_for(self.record.expected)]

    def assertions(self) -> Iterator[str]:
        last = self.program.last
        right = expression_for(self.record.expected)
        if not is_expression(last):
            yield last
            return
        instance = parse(right)
        if self.record.pyclasses and isinstance(instance, ast.Call) and instance.keywords:
            # Its class may have no ==, and may not take these keywords.
            yield f"result = {last}\n{attribute_tests('result', instance)}"
            return
        yield f"self.assertEqual({last}, {right})"
        yield f"self.assertEqual(repr({last}),\n                 repr({right}))"  # == takes 0.0 for -0.0.


def attribute_tests(subject: str, instance: ast.Call) -> str:
    """Return the assertions that something has the attributes of an instance, as instance_of writes one."""
    return "\n".join(f"self.assertEqual({subject}.{key.arg}, {ast.unparse(key.value)})" for key in instance.keywords)


class WrongAttributes(WrongAnswer):
    """The call should raise an exception that has certain attributes."""

    def exception(self) -> ast.Call:
        exception = parse(expression_for(self.record.expected))
        if not isinstance(exception, ast.Call):
            raise Unfit("the expected exception has no literal")
        return exception

    def expected(self) -> list[str]:
        return ["The class and the attributes of the exception should be", ast.unparse(self.exception())]

    def assertions(self) -> Iterator[str]:
        exception = self.exception()
        raising = block(f"with self.assertRaises({ast.unparse(exception.func)}) as cm", self.program.last)
        yield f"{raising}\n{attribute_tests('cm.exception', exception)}"


class WrongException(WrongAnswer):
    """The call should raise, and returns or raises something else."""

    def expected(self) -> list[str]:
        return ["The call should raise", ast.literal_eval(self.record.expected)]

    def assertions(self) -> Iterator[str]:
        cls = ast.literal_eval(self.record.expected)
        if is_builtin(cls):
            yield block(f"with self.assertRaises({cls})", self.program.last)
        else:
            raising = block("with self.assertRaises(Exception) as cm", self.program.last)
            yield f"{raising}\nself.assertEqual(type(cm.exception).__name__, {cls.rpartition('.')[2]!a})"


class WrongMessage(WrongAnswer):
    """The exception has the wrong message."""

    def message(self) -> str:
        return ascii(ast.literal_eval(self.record.expected))

    def expected(self) -> list[str]:
        return ["The message should be", self.message()]

    def assertions(self) -> Iterator[str]:
        cls = self.raised if is_builtin(self.raised) else "Exception"
        raising = block(f"with self.assertRaises({cls}) as cm", self.program.last)
        yield f"{raising}\nself.assertEqual(str(cm.exception), {self.message()})"


class WrongWarnings(WrongAnswer):
    """The call gives the wrong warnings."""

    def warnings(self) -> list[tuple[str, str | None]]:
        """Return the class and the message of each that it should give. None stands for any message."""
        return list(ast.literal_eval(self.record.expected))

    def expected(self) -> list[str]:
        listed = ", ".join(f"{cls}({message!a})" if message else cls for cls, message in self.warnings())
        return ["The warnings should be", listed] if listed else ["There should be no warning."]

    def assertions(self) -> Iterator[str]:
        last = catching(self.program.last, "Exception") if self.raised else self.program.last
        match self.warnings():
            case []:
                recording = "with warnings.catch_warnings(record=True) as caught"
                yield block(recording, "warnings.simplefilter('always')", last) + "\nself.assertEqual(caught, [])"
            case [(cls, message)] if is_builtin(cls) and message:
                warning = block(f"with self.assertWarns({cls}) as cm", last)
                yield f"{warning}\nself.assertEqual(str(cm.warning), {message!a})"
            case [(cls, _)] if is_builtin(cls):
                yield block(f"with self.assertWarns({cls})", last)


class Leak(Fault):
    """An exception that stands for a mistake. Any other ending is right."""

    @property
    def raised(self) -> str:
        return "SystemError" if self.record.fails_allocations else super().raised

    def shows(self, ending: Ending) -> bool:
        if self.record.fails_allocations:
            return "\nSystemError" in ending.output
        # A script catches the exception, and returns its name.
        return super().shows(ending) and (bool(self.raised) or self.record.is_script)

    def expected(self) -> list[str]:
        return ["The call should return or raise a deliberate exception, and not", self.raised] if self.raised else []

    def tests(self, has_support: bool) -> Iterator[Test]:
        last = catching(self.program.last, "Exception as exc", f"self.assertNotIsInstance(exc, {self.raised})")
        yield Test(self.head(), self.test_body(last))


class States(Fault):
    """A failed allocation leaves an object in a state that is not allowed."""

    def allowed(self) -> str:
        return expression_for(self.record.expected)

    def subject(self) -> str:
        """Return the variable that holds the object."""
        if 0 not in self.program.variables:
            raise Unfit(UNNAMED)
        return self.program.variables[0]

    def paragraphs(self) -> list[str]:
        printing = f"print(f'allocation {{n}} failed and left {{{self.subject()}!r}}')"
        on_failure = block(f"if {self.subject()} not in {self.allowed()}", printing, "break")
        return [*self.program.definitions, self.body(self.program.last, on_failure)]

    def shows(self, ending: Ending) -> bool:
        return ending.code == 0 and " failed and left " in ending.output

    def holds_on(self, python: str) -> bool:
        return self.shows(self.run_code(self.env, python))

    def expected(self) -> list[str]:
        return ["After a MemoryError, the object should be one of", self.allowed()]

    def tests(self, has_support: bool) -> Iterator[Test]:
        on_failure = f"self.assertIn({self.subject()}, {self.allowed()})"
        yield Test(self.head(), self.test_body(self.program.last, on_failure))


class Twins(Fault):
    """The C and Python implementations differ. A fix of either one ends the fault."""

    @property
    def either_raises(self) -> bool:
        return any(step.raised for step in self.lasts)

    def paragraphs(self) -> list[str]:
        last = self.printing("name")
        if self.either_raises:
            last = catching(last, "Exception as exc", "print(name, 'raises', repr(exc))")
        usual, twin = self.program.twins
        loop = block(f"for name, module in ('C:', {usual}), ('Python:', {twin})", self.body(last))
        return [*self.program.definitions, loop]

    def shows(self, ending: Ending) -> bool:
        printed = re.findall(r"^(?:C|Python): (.*)", ending.output, re.M)
        # Two addresses always differ, and so show nothing.
        prints_difference = len(set(printed)) == 2 and " at 0x" not in "".join(printed)
        is_as_recorded = bool(self.record.answers) and all(map(self.matches, self.lasts, self.record.answers))
        return ending.code == 0 and prints_difference and is_as_recorded

    def holds_on(self, python: str) -> bool:
        return self.shows(self.run_code(self.env, python))

    def expected(self) -> list[str]:
        return ["The C and pure-Python implementations should agree."]

    def tests(self, has_support: bool) -> Iterator[Test]:
        last = self.program.last
        # Twins have classes of their own, whose instances are never equal.
        has_objects = any("Ellipsis" in step.value for step in self.lasts)
        # Once the twin that raises is mended, it may return such an instance.
        may_have_objects = self.either_raises and not last.startswith("repr(")
        compared = [f"repr({last})"] if has_objects or may_have_objects else [last, f"repr({last})"]
        usual, twin = self.program.twins
        for value in compared:
            giving = f"return {value}" if is_expression(last) else last
            if self.either_raises:
                giving = catching(giving, "Exception as exc", "return type(exc).__name__")
            outcome = block("def outcome(module)", *self.program.definitions, self.body(giving))
            yield Test(self.head(), f"{outcome}\n\nself.assertEqual(outcome({usual}), outcome({twin}))")
