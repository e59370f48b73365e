"""Cases as the driver's lines, and either side's outcomes as replies. Package value has the marks."""

from __future__ import annotations

import json
import marshal
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from leandiff_wire import Wire, encode

MAX_OUTCOME = 1 << 20
MAX_DETAIL = 300
DECLINED, GARBLED, TOO_LARGE = b"-", b"=", b"+N"

T = TypeVar("T")


def unordered(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object with its keys in order, so that the order in which they came makes no difference."""
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise ValueError("an object has one key twice")
    return {key: fields[key] for key in sorted(fields)}


parse = json.JSONDecoder(object_pairs_hook=unordered).decode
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
    return mark + encode(detail if len(detail) <= MAX_DETAIL else detail[:MAX_DETAIL] + "...")


def reply_for(outcome: Any, may_leave_unchecked: bool) -> bytes:
    """Return the reply for an outcome, or raise ValueError if it is none."""
    if type(outcome) is not dict:
        raise ValueError("it is no object")
    if "harness_error" in outcome:
        return failure(DECLINED, f"harness_error: {outcome['harness_error']}")
    if "ok" in outcome:
        value = outcome.pop("ok")
        # Other keys are part of the answer. No JSON value is a tuple, so this equals none that lacks them.
        reply = encode((value, outcome) if outcome else value)
    elif type(name := outcome.get("exc")) is str and type(message := outcome.get("msg")) is str and name:
        reply = b"!" + encode((name, None if may_leave_unchecked and message.startswith("~") else message))
    else:
        raise ValueError('it has neither "ok" nor the texts "exc" and "msg"')
    return reply if len(reply) <= MAX_OUTCOME else TOO_LARGE


def to_line(args: bytes) -> bytes:
    """Return the line that the driver reads for an input."""
    return json.dumps(marshal.loads(args)[0]).encode() + b"\n"


def from_line(line: bytes) -> bytes:
    """Return the reply for a line that the driver wrote."""
    try:
        return reply_for(parse(line.decode()), may_leave_unchecked=True)
    except (RecursionError, MemoryError):
        return TOO_LARGE
    except ValueError as error:
        reason = "it is not JSON" if isinstance(error, json.JSONDecodeError) else error
        return failure(GARBLED, f"{reason}: {line[:MAX_DETAIL].decode(errors='replace')}")


def main() -> None:
    """Translate for a driver, in a process that no script has touched. The argument is the memory limit."""
    sys.set_int_max_str_digits(0)
    Wire(int(sys.argv[1])).serve(None, {b"line": to_line, b"outcome": from_line})
