"""Calls a function on a batch of cases, and encodes what it does.

A case is the marshalled tuple of a call's arguments. There is an answer_ function for each way to make the call, and
serve.choose_answerer picks one for a whole batch. answer_immutable and answer_plain run for most inputs, so they repeat
a line or two where a shared function would cost a call.
"""

from __future__ import annotations

import sys
from marshal import dumps, loads

import monitor
import native
from allocation import fail_each_allocation
from build import VARIABLES, Unbuildable, build, function_of, makers, namespace
from guard import refusals
from hostile import call, victims
from leak import ACCIDENTS, leaked_in
from observe import MAX_ITEMS, SCALARS, Endless, TooLarge, class_name, describe, observe, pyclasses
from protocol import (
    ARGUMENTS_AFTER,
    CASE,
    LEAKED_IN,
    MARSHAL,
    NEXT_STEP,
    OUT_OF_MEMORY,
    OUTSIDE,
    RAISED,
    RAISED_INSTANCE,
    REFUSED,
    STAGE,
    TOO_LARGE,
    WARNED,
)
from scratch import folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, TracebackType
    from typing import Any

    from protocol import Header

    Function = Callable[..., Any]

# This is value.MaxOutcome.
MAX_OUTCOME = 1 << 20
# A batch is cut short once its large replies add up to this, so that a frame stays well under process's limit.
MAX_REPLIES = 16 << 20
# A reply up to this size is not counted, which keeps the arithmetic out of the usual case.
SMALL_REPLY = 4096
# This much of a raised exception's reply holds the start of its class's name, and little or none of its message.
CLASS_PREFIX = 20

NONE = dumps(None, MARSHAL)
TOO_LARGE_REPLY = TOO_LARGE + NONE
ENDLESS_REPLY = TOO_LARGE + dumps(f"an iterator that had not ended after {MAX_ITEMS:,} items", MARSHAL)
OUTSIDE_REPLY = OUTSIDE + NONE
# These say nothing of the callable, only that it ran into our limits.
LIMIT_ERRORS = (MemoryError, RecursionError)

# The warnings of the current call, encoded.
warned: list[bytes] = []
# The results of the current batch that held an endless iterator. Each has cost as much as thousands of other calls.
endless: list[bytes] = []
# The classes of exception that may be leaks. It is empty outside a hunt.
leak_classes: set[type] = set()
# What leaked_in has said of each class of exception at each instruction, encoded. It is too slow to ask twice.
leaks: dict[tuple[type, CodeType, int], bytes] = {}


def answer_batch(
    answer_case: Callable[[bytes], bytes], cases: list[bytes], counter: memoryview, header: Header
) -> list[bytes]:
    """Return a reply for each case, in order. Stop early if the replies grow too large: Go then asks for the rest.

    After header.max_stops endless iterators the rest is skipped, as it is after that many timeouts.
    """
    replies: list[bytes] = []
    endless.clear()
    whole_path = header.whole_path
    room = MAX_REPLIES
    reached = monitor.reached
    monitor.options["whole_path"] = whole_path
    # An exception in a finaliser is no part of an outcome. An earlier call may have set a hook of its own.
    sys.unraisablehook = lambda _: None
    for number, case in enumerate(cases, 1):
        counter[CASE] = number
        if whole_path:
            monitor.forget()
        reply = answer_case(case)
        if warned:
            reply += take_warnings()
        if folder.is_in_use and not folder.tidy():
            refusals.append("the loss of the scratch folder")
        if refusals:
            reply = REFUSED + dumps(refusals[0], MARSHAL)
            refusals.clear()
        if reached:
            reply += monitor.report()
        if len(reply) > SMALL_REPLY:
            if len(reply) > MAX_OUTCOME:
                reply = TOO_LARGE_REPLY
            room -= len(reply)
            if room < 0:
                return [*replies, reply]
        replies.append(reply)
        if endless and 0 < header.max_stops <= len(endless):
            return replies + [b""] * (len(cases) - number)
    return replies


def answer_immutable(function: Function, case: bytes) -> bytes:
    """Answer a case whose arguments no call can change."""
    try:
        result = function(*loads(case))
    except BaseException as error:
        return encode_error(error)
    return dumps(result, MARSHAL) if type(result) in SCALARS else encode_result(result)


def answer_plain(function: Function, case: bytes) -> bytes:
    """Answer a case whose arguments the call may change. Marshalling them again shows whether it did."""
    args = loads(case)
    try:
        result = function(*args)
        reply = dumps(result, MARSHAL) if type(result) in SCALARS else encode_result(result)
    except BaseException as error:
        reply = encode_error(error)
    try:
        if dumps(args, MARSHAL) == case:
            return reply
    except (ValueError, MemoryError):
        pass  # The call has put something into them that marshal cannot write.
    return reply + encode_arguments(args)


def answer_rich(function: Function, data: Any, on: Any = None) -> bytes:
    """Answer for arguments that must be built, or in which marshal could hide a change of type.

    For a statement of a sequence, on is the object. A statement that gives the object itself counts as giving None.
    """
    try:
        args = build(data)
    except Exception:
        return OUTSIDE_REPLY
    except BaseException as error:
        return encode_error(error)
    if makers:
        warned.clear()  # What a class warns of as it makes an argument is not the call's doing.
    try:
        result = call(function, *args, on=on)
        if result is on:
            reply = NONE
        elif type(result) in SCALARS:
            reply = dumps(result, MARSHAL)
        else:
            reply = encode_result(result)
    except BaseException as error:
        reply = encode_error(error)
    if SCALARS.issuperset(map(type, args)):
        return reply
    return reply + encode_arguments(args)


def answer_sequence(make: Function, case: bytes, counter: memoryview, is_watched: bool) -> bytes:
    """Answer for the making of an object, and then for each statement.

    The counter's stage is 0 while the object is made, then the number of each statement, and one more while it is
    freed. So a crash is pinned to its step.
    """
    *args, statements = loads(case)
    try:
        start_sequence(make, args)
    except BaseException as error:
        return encode_error(error)
    replies = [NONE]
    for number, statement in enumerate(statements, 1):
        counter[STAGE] = number
        text, parts = split_statement(statement)
        function = native.watched_statement(function_of(text)) if is_watched else function_of(text)
        reply = answer_rich(function, parts, namespace["obj"]) + take_warnings()
        replies.append(reply)
        mark = reply[:1]
        monitor.note_step(text, reply[:CLASS_PREFIX] if mark == RAISED else mark, parts)
        if mark in (OUT_OF_MEMORY, TOO_LARGE, OUTSIDE):
            break
    counter[STAGE] += 1
    end_sequence()
    counter[STAGE] = 0
    return NEXT_STEP.join(replies)


def split_statement(statement: Any) -> tuple[str, tuple[Any, ...]]:
    """Return the text of a statement, and the data for its holes."""
    _, _, code = statement
    return code[0], code[1:]


def start_sequence(make: Function, args: list[Any]) -> None:
    """Make the object of a sequence, and forget the last one's."""
    end_sequence()
    namespace["obj"] = make(*build(args))


def end_sequence() -> None:
    """Free all that a sequence made."""
    victims.clear()
    for name in VARIABLES:
        namespace.pop(name, None)


def answer_failing(function: Function, case: bytes, is_sequence: bool) -> bytes:
    """Answer with the states that failing allocations leave the first argument in, or the object of a sequence."""

    def prepare_call() -> tuple[Function, Any, Any]:
        args = build(loads(case))
        return function, args, args[0] if args else None

    def prepare_sequence() -> tuple[Function, Any, Any]:
        # Allocations fail in the last statement alone.
        *args, statements = loads(case)
        start_sequence(function, args)
        for text, parts in map(split_statement, statements[:-1]):
            answer_rich(function_of(text), parts, namespace["obj"])
        text, parts = split_statement(statements[-1])
        return function_of(text), build(list(parts)), namespace["obj"]

    try:
        states = fail_each_allocation(prepare_sequence if is_sequence else prepare_call)
        reply = dumps(states, MARSHAL)
    except TooLarge:
        reply = TOO_LARGE_REPLY
    except BaseException as error:
        reply = encode_error(error)
    warned.clear()
    return reply


def encode_result(result: Any) -> bytes:
    """Encode what a call returned. Looking into it can run a hook or a generator, and what that raises counts."""
    try:
        return dumps(observe(result), MARSHAL)
    except Endless:
        endless.append(ENDLESS_REPLY)
        return ENDLESS_REPLY
    except TooLarge:
        return TOO_LARGE_REPLY
    except BaseException as error:
        return encode_error(error)


def encode_arguments(args: Any) -> bytes:
    """Encode the arguments after a call, or the limit that they run into. If a hook raises, they are left out."""
    try:
        return ARGUMENTS_AFTER + dumps(observe(args), MARSHAL)
    except TooLarge:
        return TOO_LARGE_REPLY
    except LIMIT_ERRORS as error:
        return encode_error(error)
    except BaseException:
        return b""


def encode_error(error: BaseException) -> bytes:
    """Encode an exception."""
    if isinstance(error, LIMIT_ERRORS):
        return OUT_OF_MEMORY + dumps(class_name(type(error)), MARSHAL)
    if type(error) is Unbuildable:
        return OUTSIDE_REPLY
    reply = RAISED + dumps(describe(error), MARSHAL)
    if type(error) in pyclasses:
        reply += encode_instance(error)
    if monitor.options["whole_path"]:
        monitor.note_origin(error)
    if type(error) in leak_classes and error.__traceback__:
        reply += encode_leak(error, error.__traceback__)
    return reply


def encode_instance(error: BaseException) -> bytes:
    """Encode the attributes of an exception that the model has a type for, or the limit that they run into."""
    try:
        return RAISED_INSTANCE + dumps(observe(error), MARSHAL)
    except (TooLarge, *LIMIT_ERRORS):
        return TOO_LARGE_REPLY


def encode_leak(error: BaseException, traceback: TracebackType) -> bytes:
    """Encode the function that ran into an exception without meaning to. Its name is empty if none did."""
    while traceback.tb_next:
        traceback = traceback.tb_next
    place = type(error), traceback.tb_frame.f_code, traceback.tb_lasti
    if place not in leaks:
        leaks[place] = LEAKED_IN + dumps(leaked_in(error), MARSHAL)
    return leaks[place]


def watch_for_leaks() -> None:
    """Have later replies say where an exception that was not meant came from."""
    leak_classes.update(ACCIDENTS)


def record_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """Stand in for warnings.showwarning."""
    warning = message if isinstance(message, Warning) else category(message)
    warned.append(WARNED + dumps(describe(warning), MARSHAL))


def take_warnings() -> bytes:
    """Return the warnings so far, and forget them."""
    encoded = b"".join(warned)
    warned.clear()
    return encoded
