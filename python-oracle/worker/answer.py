"""Calls a function on a batch of inputs, and encodes what it does. Package value has the marks."""

from __future__ import annotations

import sys
from marshal import dumps, loads

import monitor
from allocation import fail_each_allocation
from build import VARIABLES, Unbuildable, build, function_of, namespace
from guard import refusals
from hostile import call, victims
from leak import ACCIDENTS, leaked_in
from observe import SCALARS, TooLarge, class_name, describe, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

MAX_OUTCOME = 1 << 20
# A reply is sent early once its large outcomes add up to this.
MAX_REPLY = 16 << 20
LARGE = 4096
TOO_LARGE = b"+N"
OUTSIDE = b"?N"

# The warnings of the current call, encoded.
warned: list[bytes] = []
# The exceptions that may be leaks. None are, outside a hunt.
suspects: set[type] = set()
leaks: dict[tuple[Any, ...], bytes] = {}


def watch_for_leaks() -> None:
    """Say from now on where an exception that was not meant came from."""
    suspects.update(ACCIDENTS)


def record_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """Stand in for warnings.showwarning."""
    warning = message if isinstance(message, Warning) else category(message)
    warned.append(b"#" + dumps(describe(warning), 2))


def encode(value: Any, mark: bytes = b"") -> bytes:
    """Encode a value after a mark, or else the limit that it ran into."""
    try:
        return mark + dumps(observe(value), 2)
    except TooLarge:
        return TOO_LARGE
    except BaseException as error:  # Looking into an object can run a hook.
        return encode_error(error) if not mark or isinstance(error, (MemoryError, RecursionError)) else b""


def encode_error(error: BaseException) -> bytes:
    """Encode an exception. Running out of memory or stack says nothing of the callable."""
    if isinstance(error, (MemoryError, RecursionError)):
        return b"^" + dumps(class_name(type(error)), 2)
    if type(error) is Unbuildable:
        return OUTSIDE
    reply = b"!" + dumps(describe(error), 2)
    if monitor.options["whole_path"]:
        monitor.note_origin(error)
    if type(error) in suspects and (traceback := error.__traceback__):
        while traceback.tb_next:
            traceback = traceback.tb_next
        place = type(error), traceback.tb_frame.f_code, traceback.tb_lasti
        if place not in leaks:
            leaks[place] = b"~" + dumps(leaked_in(error), 2)
        reply += leaks[place]
    return reply


def answer_immutable(function: Function, case: bytes) -> bytes:
    """Answer a case whose arguments no call can change."""
    try:
        result = function(*loads(case))
    except BaseException as error:
        return encode_error(error)
    return dumps(result, 2) if type(result) in SCALARS else encode(result)


def answer_plain(function: Function, case: bytes) -> bytes:
    """Answer a case in whose arguments marshal shows any change."""
    args = loads(case)
    try:
        result = function(*args)
        reply = dumps(result, 2) if type(result) in SCALARS else encode(result)
    except BaseException as error:
        reply = encode_error(error)
    try:
        if dumps(args, 2) == case:
            return reply
    except (ValueError, MemoryError):
        pass
    return reply + encode(args, b"@")


def answer_rich(function: Function, data: Any, on: Any = None) -> bytes:
    """Answer for arguments that must be built, or in which marshal could hide a change of type."""
    try:
        args = build(data)
    except BaseException as error:
        return OUTSIDE if isinstance(error, Exception) else encode_error(error)
    try:
        result = call(function, *args, on=on)
        reply = b"N" if result is on else dumps(result, 2) if type(result) in SCALARS else encode(result)
    except BaseException as error:
        reply = encode_error(error)
    return reply if SCALARS.issuperset(map(type, args)) else reply + encode(args, b"@")


def start_sequence(make: Function, args: list[Any]) -> None:
    """Make the object of a sequence, and forget the last one's."""
    end_sequence()
    namespace["obj"] = make(*build(args))


def end_sequence() -> None:
    """Free all that a sequence made."""
    victims.clear()
    for name in VARIABLES:
        namespace.pop(name, None)


def answer_sequence(make: Function, case: bytes, counter: memoryview) -> bytes:
    """Answer for the making of an object, and then for each statement."""
    *args, statements = loads(case)
    try:
        start_sequence(make, args)
    except BaseException as error:
        return encode_error(error)
    replies = [b"N"]
    for counter[1], (_, _, (text, *data)) in enumerate(statements, 1):
        reply = answer_rich(function_of(text), tuple(data), namespace["obj"]) + b"".join(warned)
        warned.clear()
        replies.append(reply)
        monitor.note_step(text, reply[:20] if reply[0] == ord("!") else reply[:1], data)
        if reply[0] in b"^+?":
            break
    counter[1] += 1
    end_sequence()
    counter[1] = 0
    return b";".join(replies)


def answer_failing(function: Function, case: bytes, is_sequence: bool) -> bytes:
    """Answer with the states that failing allocations leave the first argument in, or the object of a sequence."""
    def prepare_call() -> tuple[Function, Any, Any]:
        args = build(loads(case))
        return function, args, args[0] if args else None

    def prepare_sequence() -> tuple[Function, Any, Any]:
        *args, statements = loads(case)
        start_sequence(function, args)
        for _, _, (text, *data) in statements[:-1]:
            answer_rich(function_of(text), tuple(data), namespace["obj"])
        text, *data = statements[-1][2]
        return function_of(text), build(data), namespace["obj"]

    try:
        reply = dumps(fail_each_allocation(prepare_sequence if is_sequence else prepare_call), 2)
    except TooLarge:
        reply = TOO_LARGE
    except BaseException as error:
        reply = encode_error(error)
    warned.clear()
    return reply


def answer_batch(one: Callable[[bytes], bytes], cases: list[bytes], counter: memoryview, each_path: bool) -> list[bytes]:
    """Return the replies to the first cases: to all, unless their outcomes are large."""
    replies: list[bytes] = []
    room, reached = MAX_REPLY, monitor.reached
    monitor.options["whole_path"] = each_path
    sys.unraisablehook = lambda _: None
    for counter[0], case in enumerate(cases, 1):
        if each_path:
            monitor.forget()
        reply = one(case)
        if warned:
            reply += b"".join(warned)
            warned.clear()
        if refusals:
            reply = b"*" + dumps(refusals[0], 2)
            refusals.clear()
        if reached:
            reply += monitor.report()
        if len(reply) > LARGE:
            if len(reply) > MAX_OUTCOME:
                reply = TOO_LARGE
            room -= len(reply)
            if room < 0:
                return [*replies, reply]
        replies.append(reply)
    return replies
