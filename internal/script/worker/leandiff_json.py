"""Writes cases as the driver's lines, and turns either side's outcomes into replies.

Both sides' outcomes pass through JSON and through reply_for, so they are compared in one form.
"""

from __future__ import annotations

import json
import marshal
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from leandiff_wire import DECLINED, FROM_LINE, GARBLED, RAISED, TO_LINE, TOO_LARGE, Wire, encode

# This is value.MaxOutcome.
MAX_OUTCOME = 1 << 20
# How much of a line or a message goes into the detail of a result.
MAX_DETAIL = 300
TOO_LARGE_REPLY = TOO_LARGE + encode(None)
# A driver's message that starts with this is left unchecked.
UNCHECKED = "~"

T = TypeVar("T")


def sorted_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object with its keys in order, so that the order in which they came makes no difference."""
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise ValueError("an object has one key twice")
    return {key: fields[key] for key in sorted(fields)}


parse = json.JSONDecoder(object_pairs_hook=sorted_object).decode
# Escapes would join two lone surrogates into one character.
write = json.JSONEncoder(ensure_ascii=False).encode


def with_any_digits(convert: Callable[[Any], T], value: Any) -> T:
    """Convert ints of any size, and leave the limit as the script set it."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return convert(value)
    finally:
        sys.set_int_max_str_digits(limit)


def as_json(value: Any) -> Any:
    """Return what a value is once it has been JSON."""
    return with_any_digits(lambda v: parse(write(v)), value)


def failure(mark: bytes, detail: str) -> bytes:
    """Return the reply for something that is no outcome."""
    if len(detail) > MAX_DETAIL:
        detail = detail[:MAX_DETAIL] + "..."
    return mark + encode(detail)


def reply_for(outcome: Any, may_leave_unchecked: bool) -> bytes:
    """Return the reply for an outcome, or raise ValueError if it is none."""
    if type(outcome) is not dict:
        raise ValueError("it is no object")
    if "harness_error" in outcome:
        return failure(DECLINED, f"harness_error: {outcome['harness_error']}")
    reply = encode_value(outcome) if "ok" in outcome else encode_exception(outcome, may_leave_unchecked)
    return reply if len(reply) <= MAX_OUTCOME else TOO_LARGE_REPLY


def encode_value(outcome: dict[str, Any]) -> bytes:
    """Encode an outcome that has "ok"."""
    value = outcome.pop("ok")
    # Other keys are part of the answer. No JSON value is a tuple, so this equals none that lacks them.
    return encode((value, outcome) if outcome else value)


def encode_exception(outcome: dict[str, Any], may_leave_unchecked: bool) -> bytes:
    """Encode an outcome that should have "exc" and "msg"."""
    name = outcome.get("exc")
    message = outcome.get("msg")
    if type(name) is not str or type(message) is not str or not name:
        raise ValueError('it has neither "ok" nor the texts "exc" and "msg"')
    is_unchecked = may_leave_unchecked and message.startswith(UNCHECKED)
    return RAISED + encode((name, None if is_unchecked else message))


def to_line(args: bytes) -> bytes:
    """Return the line that the driver reads for an input."""
    case = marshal.loads(args)[0]
    return json.dumps(case).encode() + b"\n"


def from_line(line: bytes) -> bytes:
    """Return the reply for a line that the driver wrote."""
    try:
        return reply_for(parse(line.decode()), may_leave_unchecked=True)
    except (RecursionError, MemoryError):
        return TOO_LARGE_REPLY
    except ValueError as error:
        reason = "it is not JSON" if isinstance(error, json.JSONDecodeError) else error
        return failure(GARBLED, f"{reason}: {line[:MAX_DETAIL].decode(errors='replace')}")


def main() -> None:
    """Translate for a driver, in a process that no script has touched. The argument is the memory limit."""
    sys.set_int_max_str_digits(0)
    wire = Wire(memory=int(sys.argv[1]))
    wire.serve(None, {TO_LINE: to_line, FROM_LINE: from_line})
