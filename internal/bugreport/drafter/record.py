"""What is known of a record's fault: its origin, which draft.go sends, and the fields that its reproducer writes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


class Unfit(Exception):
    """No short code shows the fault. The message says why."""


@dataclass
class Request:
    """What draft.go writes to request.json."""

    # The callable's name, and its model's, which is empty for a hunt.
    name: str
    model: str
    # The model's `call` option, and the JSON of a findings.Stage.
    call: str
    stage: dict[str, Any]
    # The input as Python: the arguments, and the statements that follow them in a call sequence.
    args: list[str]
    statements: list[str]
    # Whether that input is still to be found in the reproducer.
    has_input: bool
    # The other interpreters on which the reproducer shows the fault.
    others: list[str]
    wants_test: bool
    # The fields that the reproducer has just written on this interpreter.
    fields: dict[str, Any] | None
    # For a reproducer that writes none, what phrases.py needs to work them out.
    fieldless: dict[str, str] | None


@dataclass
class Answer:
    """What one call did in the reproducer. All but `raised` are as ascii() writes them."""

    # The name of the exception's class, or empty if the call returned.
    raised: str = ""
    # The value or the exception.
    result: str = ""
    # These two are set only where they are part of the fault.
    arguments: str = ""
    warnings: str = ""


@dataclass
class Call:
    """One call that a false statement made, as Python."""

    function: str
    args: list[str]
    # Whether the first of those is a number of steps.
    is_lazy: bool = False


@dataclass
class Record:
    """A request, with the fields of its reproducer."""

    request: Request
    # The question that the reproducer asks. findings/check.go lists them.
    check: str
    # The part of the outcome that is wrong: result, message, arguments or warnings.
    aspect: str
    # The modules that the call may name.
    modules: list[str]
    # Whether a call sequence fails before its first statement.
    at_making: bool
    # What is called, unless it is a false statement's calls, or a case for one of the files of a differential script.
    function: str = ""
    calls: list[Call] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    # An expression for the right answer, where a model gave one, and the position of the argument that it is about.
    expected: str = ""
    argument: int = 0
    # One answer for each call. Twins have C's and then Python's, and allocators the debug one's and then the usual's.
    answers: list[Answer] = field(default_factory=list)
    # The fields of each class whose instances are read by them, under the text that stands for the class.
    pyclasses: dict[str, list[str]] = field(default_factory=dict)
    # The signal of a crash.
    death: str = ""

    @classmethod
    def of(cls, request: Request, fields: dict[str, Any]) -> Record:
        """Read a reproducer's fields. Those that this version does not know are left out."""
        known = {name: fields[name] for name in cls.__dataclass_fields__ if name in fields}
        known["calls"] = [Call(call["function"], call["args"], "lazy" in call) for call in fields.get("calls", [])]
        known["answers"] = [
            Answer(**{name: answer[name] for name in Answer.__dataclass_fields__ if name in answer})
            for answer in fields.get("answers", [])
        ]
        return cls(request, **known)

    @property
    def answer(self) -> Answer:
        """The first of the answers. It is blank if the call never ended."""
        return self.answers[0] if self.answers else Answer()

    @property
    def against(self) -> str:
        """What CPython was compared with, if that was no model: twin, version or allocator."""
        return str(self.request.stage.get("against", ""))

    @property
    def is_sequence(self) -> bool:
        return "sequence" in self.request.stage

    @property
    def is_script(self) -> bool:
        return "script" in self.request.stage

    @property
    def is_on_terminal(self) -> bool:
        return "terminal" in self.request.stage

    @property
    def is_lazy(self) -> bool:
        return "lazy" in self.request.stage

    @property
    def is_on_twin(self) -> bool:
        return "on_twin" in self.request.stage

    @property
    def fails_allocations(self) -> bool:
        return "fail_allocations" in self.request.stage
