"""Writes the short code and the test of one record, and keeps each only if running it shows the record's fault.

It reads request.json and writes draft.json, in the current folder.
"""

from __future__ import annotations

import ast
import functools
import json
import pathlib
import re
import subprocess
import sys
from textwrap import indent
from typing import Any

from actors import block, items
from faults import Fault, fault_of
from program import Program, complete, from_call, from_record, from_script, source_of
from record import Record, Unfit
from trial import run

DEBUG = {"PYTHONMALLOC": "debug"}
PINNED = {"PYTHONHASHSEED": "0", "TZ": "UTC"}


def programs(record: Record, once: bool) -> list[Program]:
    """Return a record's program. A false statement has one for each call that it made."""
    def has(statement: str) -> bool:
        return importable(statement, sys.executable, *record.others)

    if "script" in record.stage:
        return [from_script(record)]
    attempts = [part for call in record.functions("call_") for part in call.body
                if getattr(part, "name", "") == "attempt"]
    calls = [from_call(record.callable_in(part), [*map(ast.unparse, items(record.assigned("args", part)))], False)
             for part in attempts]
    return [complete(program, record, once, has) for program in calls or [from_record(record)]]


@functools.cache
def importable(statement: str, *pythons: str) -> bool:
    """Tell whether an import works on all these interpreters."""
    return all(run(statement, {}, python=python).code == 0 for python in pythons)


def shown(record: Record) -> list[Fault]:
    """Return the faults of the plainest programs, in the plainest environment, that show what the record does."""
    environments = [{}, PINNED]
    if record.kind == "allocator":
        environments = [DEBUG, DEBUG | PINNED]
    elif record.stage.get("against") == "allocator" and record.kind != "hang":
        environments = [{}, DEBUG, PINNED, DEBUG | PINNED]
    reason = Unfit()
    for env in environments:
        for once in (False, True) if "hostile(" in "".join(record.args + record.statements) else (False,):
            try:
                return [fault_of(record, program, env).shrunk() for program in programs(record, once)]
            except Unfit as unfit:
                reason = unfit
            except subprocess.TimeoutExpired:
                reason = Unfit("the short code does not end")
    raise reason


def fails(fault: Fault, head: list[str], body: str, python: str) -> bool:
    """Tell whether a test fails, and for the fault's own reason."""
    case = block("class Test(unittest.TestCase)", block("def test(self)", body))
    ending = run(source_of([*head, "import unittest"], case, "unittest.main()"), {}, python=python)
    raised = re.search(rf"^([\w.]+\.)?{fault.raised}\b", ending.output, re.M) if fault.raised else None
    return "FAILED (failures=1)" in ending.output or ("FAILED (errors=1)" in ending.output and bool(raised))


def draft(record: Record, wants_test: bool) -> dict[str, Any]:
    """Return the fields of a Draft."""
    faults = shown(record)
    first = faults[0]
    found: dict[str, Any] = {
        "code": source_of([line for f in faults for line in f.head()], *(part for f in faults for part in f.parts())),
        "expected": first.expected(), "typed": "" if first.typed is None else ascii(first.typed),
        "runs": first.runs,
    }
    if len(faults) > 1:
        found["runs"] = [first.record_run(first.env, run(found["code"], first.env))]
        if found["runs"][0]["output"] != "".join(f.runs[0]["output"] for f in faults):
            raise Unfit("its calls answer otherwise in one script")
    elif wants_test and first.typed is None and "script" not in record.stage:
        has_support = importable("import test.support.script_helper", sys.executable, *record.others)
        for head, body in first.tests(has_support):
            if all(fails(first, head, body, python) for python in (sys.executable, *record.others)):
                found["test"] = {"head": head, "body": indent(body, " " * 8)}
                break
    # The report names these versions beside the code, so it must say if the code is not for all of them.
    found["differs"] = [python for python in record.others if not all(f.holds_on(python) for f in faults)]
    return found


def main() -> None:
    request = json.loads(pathlib.Path("request.json").read_text(encoding="utf-8"))
    wants_test = request.pop("test")
    try:
        found = draft(Record(**request), wants_test)
    except Unfit as unfit:
        found = {"unfit": str(unfit)}
    pathlib.Path("draft.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main()
