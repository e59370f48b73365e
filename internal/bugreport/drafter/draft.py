"""Writes the short code and the test of one record, and keeps each only if running it shows the record's fault.

It reads request.json and writes draft.json, in the current folder. On the way, a record (record.py) becomes a program
(program.py or script.py, and head.py), and that a fault (fault.py) of the kind that the reproducer checks for
(answers.py and crashes.py).
"""

from __future__ import annotations

import functools
import json
import pathlib
import subprocess
import sys
from dataclasses import asdict, replace
from textwrap import indent
from typing import Any

import lazy
import phrases
from answers import Leak, States, Twins, WrongAttributes, WrongException, WrongMessage, WrongValue, WrongWarnings
from child import run
from crashes import Allocator, Crash, Hang
from fault import Fault, Run, Test, ends_in
from head import complete
from program import Program, from_call, from_record, has_hostile
from record import Call, Record, Request, Unfit
from script import from_script
from syntax import block, is_expression, source_of

DEBUG = {"PYTHONMALLOC": "debug"}
PINNED = {"PYTHONHASHSEED": "0", "TZ": "UTC"}
# The kind of fault that each of a reproducer's checks is for. Any other is a plain Fault.
FAULTS: dict[str, type[Fault]] = {
    "value": WrongValue,
    "argument": WrongValue,
    "exception": WrongException,
    "attributes": WrongAttributes,
    "message": WrongMessage,
    "warnings": WrongWarnings,
    "states": States,
    "leak": Leak,
    "twin": Twins,
    "allocator": Allocator,
    "crash": Crash,
    "hang": Hang,
}


def record_of(request: Request) -> Record:
    """Join a request to the fields of its reproducer."""
    fields = request.fields or phrases.fields_of(request, **request.fieldless or {})
    record = Record.of(request, fields)
    # A false statement's calls come from the reproducer itself, and a sequence may fail before its statements.
    if not (request.has_input or record.calls or record.at_making):
        raise Unfit("it has been rewritten since leandiff made it")
    return record


@functools.cache
def importable(statement: str, *pythons: str) -> bool:
    """Tell whether an import works on all these interpreters."""
    return all(run(statement, {}, python=python).code == 0 for python in pythons)


def fault_of(record: Record, program: Program, env: dict[str, str]) -> Fault:
    """Return the fault that a program shows, or raise Unfit."""
    kind = FAULTS.get(record.check, Fault)
    try:
        return kind(record, program, env).shrunk()
    except Unfit:
        if kind.ends or not is_expression(program.last):
            raise
    # A worker uses up an iterator, and that may be where it stopped.
    return kind(record, replace(program, last=f"list(zip(range(200_000), {program.last}))"), env).shrunk()


def faults_of(record: Record, env: dict[str, str], once: bool) -> list[Fault]:
    """Return a record's fault. A false statement has one for each call that it made."""
    def can_import(statement: str) -> bool:
        return importable(statement, sys.executable, *record.request.others)

    def fault_in(call: Call, record: Record) -> Fault:
        args = lazy.counted(call.args) if call.is_lazy else call.args
        program = complete(from_call(call.function, args, named=False), record, once, can_import)
        if call.is_lazy:
            return fault_of(lazy.in_lists(record), lazy.take_steps(program, call.args[0]), env)
        return fault_of(record, program, env)

    if record.is_script:
        return [fault_of(record, from_script(record), env)]
    if record.calls:
        return [fault_in(call, replace(record, answers=record.answers[i:])) for i, call in enumerate(record.calls)]
    if record.is_lazy:
        return [fault_in(Call(record.function, record.request.args, is_lazy=True), record)]
    return [fault_of(record, complete(from_record(record), record, once, can_import), env)]


def environments_for(record: Record) -> list[dict[str, str]]:
    """Return the environments in which the fault may show, from the one that asks least of a reader."""
    if record.check == "allocator":
        return [DEBUG, DEBUG | PINNED]
    if record.against == "allocator" and record.check != "hang":
        return [{}, DEBUG, PINNED, DEBUG | PINNED]
    return [{}, PINNED]


def plainest_faults(record: Record) -> list[Fault]:
    """Return the faults of the plainest programs, in the plainest environment, that show what the record does."""
    # A hook that acts at each call is shorter to write, and some faults need one that acts only once.
    onces = (False, True) if has_hostile(record.request.args + record.request.statements) else (False,)
    reason = Unfit()
    for env in environments_for(record):
        for once in onces:
            try:
                return faults_of(record, env, once)
            except Unfit as unfit:
                reason = unfit
            except subprocess.TimeoutExpired:
                reason = Unfit("the short code does not end")
    raise reason


def fails(fault: Fault, test: Test, python: str) -> bool:
    """Tell whether a test fails, and for the fault's own reason."""
    case = block("class Test(unittest.TestCase)", block("def test(self)", test.body))
    output = run(source_of([*test.head, "import unittest"], case, "unittest.main()"), {}, python=python).output
    if "FAILED (errors=1)" in output:
        return bool(fault.raised) and ends_in(fault.raised, output)
    return "FAILED (failures=1)" in output


def test_of(fault: Fault) -> dict[str, Any] | None:
    """Return the plainest test that fails on each interpreter that has the fault, as a method's body."""
    if fault.record.is_on_terminal or fault.record.is_script:
        return None
    pythons = (sys.executable, *fault.record.request.others)
    for test in fault.tests(importable("import test.support.script_helper", *pythons)):
        if all(fails(fault, test, python) for python in pythons):
            return asdict(replace(test, body=indent(test.body, " " * 8)))
    return None


def run_together(faults: list[Fault], code: str) -> Run:
    """Run the calls of a false statement as one script, in which each must print what it did alone."""
    env = faults[0].env
    together = Run.of(env, run(code, env))
    if together.output != "".join(fault.runs[0].output for fault in faults):
        raise Unfit("its calls answer otherwise in one script")
    return together


def draft(record: Record) -> dict[str, Any]:
    """Return the fields of the type draft in draft.go."""
    faults = plainest_faults(record)
    first = faults[0]
    is_alone = len(faults) == 1
    head = [line for fault in faults for line in fault.head()]
    code = source_of(head, *(paragraph for fault in faults for paragraph in fault.paragraphs()))
    runs = first.runs if is_alone else [run_together(faults, code)]
    return {
        "code": code,
        "expected": first.expected(),
        "typed": "" if first.typed is None else ascii(first.typed),
        "runs": [asdict(each) for each in runs],
        "test": test_of(first) if is_alone and record.request.wants_test else None,
        # The report names these versions beside the code, so it must say if the code is not for all of them.
        "differs": [python for python in record.request.others if not all(f.holds_on(python) for f in faults)],
    }


def main() -> None:
    request = Request(**json.loads(pathlib.Path("request.json").read_text(encoding="utf-8")))
    try:
        answer = draft(record_of(request))
    except Unfit as unfit:
        answer = {"unfit": str(unfit)}
    pathlib.Path("draft.json").write_text(json.dumps(answer))


if __name__ == "__main__":
    main()
