"""Answers batches of inputs with what one callable does. Package process has the protocol."""

from __future__ import annotations

import fcntl
import mmap
import os
import resource
import sys
import warnings
from marshal import dumps, loads

import monitor
from observe import SCALARS, TooLarge, class_name, describe, iterate, observe
from resolve import Unresolved, evaluate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

# Callables close small descriptors, so ours move up to here.
PRIVATE_FD = 200
MAX_OUTCOME = 1 << 20
# A reply is sent early once its large outcomes add up to this.
MAX_REPLY = 16 << 20
LARGE = 4096
TOO_LARGE = b"+N"

# The first byte of a request's header says how much care its arguments need.
IMMUTABLE = ord("i")  # no call can change them
PLAIN = ord("p")  # marshal shows any change
RICH = ord("r")  # some must be built, or marshal could hide a change of type
# The rest of it holds these flags.
FEEDBACK = ord("f")

# The warnings of the current call, encoded.
warned: list[bytes] = []


def record_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """Stand in for warnings.showwarning."""
    warning = message if isinstance(message, Warning) else category(message)
    warned.append(b"#" + dumps(describe(warning), 2))


def build(data: Any) -> Any:
    """Return the value that observe describes as data."""
    cls = type(data)
    if cls in SCALARS:
        return data
    if cls is dict:
        return {key: build(item) for key, item in data.items()}
    if cls is not tuple or not data or data[0] is not ...:
        return cls([build(item) for item in data])
    name, held = data[1], build(data[2])
    if name == "<iterator>":
        return iter(held[0]) if held[1] is None else iterate(*held)
    if name == "bytearray":
        return bytearray(held)
    if name == "complex":
        return complex(*held)
    if name == "array.array":
        return __import__("array").array(*held)
    if name == "collections.deque":
        return __import__("collections").deque(held)
    raise TypeError(f"cannot build a {name}")


def encode(value: Any, mark: bytes = b"") -> bytes:
    """Encode a value after a mark, or else the limit that it ran into."""
    try:
        return mark + dumps(observe(value), 2)
    except TooLarge:
        return TOO_LARGE
    except (MemoryError, RecursionError) as error:
        return encode_error(error)


def encode_error(error: BaseException) -> bytes:
    """Encode an exception. Running out of memory or stack says nothing of the callable."""
    if isinstance(error, (MemoryError, RecursionError)):
        return b"^" + dumps(class_name(type(error)), 2)
    return b"!" + dumps(describe(error), 2)


def answer(function: Function, care: int, cases: list[bytes], counter: memoryview) -> list[bytes]:
    """Return the replies to the first cases: to all, unless their outcomes are large."""
    replies: list[bytes] = []
    room, reached = MAX_REPLY, monitor.reached
    for counter[0], case in enumerate(cases, 1):
        args = build(loads(case)) if care == RICH else loads(case)
        try:
            result = function(*args)
            reply = dumps(result, 2) if type(result) in SCALARS else b""
        except BaseException as error:
            reply = encode_error(error)
        if not reply:
            reply = encode(result)
        result = None
        if care == RICH or (care == PLAIN and changed(args, case)):
            reply += encode(args, b"@")
        if warned:
            reply += b"".join(warned)
            warned.clear()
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


def changed(args: Any, case: bytes) -> bool:
    """Tell whether arguments may differ from those that were sent."""
    try:
        return dumps(args, 2) != case
    except (ValueError, MemoryError):
        return True


def prepare(expression: str, examples: list[str]) -> tuple[Function | None, tuple[Any, ...]]:
    """Return the callable and our greeting.

    The greeting is (version, build, modules, examples, fault). A fault is None, or
    the index of the example that is at fault (-1 for the callable) and the reason.
    """
    modules: set[str] = set()
    inputs: list[Any] = []
    function, fault, index = None, None, -1
    try:
        function = evaluate(expression, modules)
        if not callable(function):
            raise Unresolved(f"it is a {class_name(type(function))}, which cannot be called")
        for index, example in enumerate(examples):  # noqa: B007 - the handlers read index
            inputs.append(observe(evaluate(f"(lambda *args: args)(\n{example}\n)", set())))
    except Unresolved as error:
        fault = index, str(error)
    except SyntaxError as error:
        fault = index, f"SyntaxError: {error.msg}"
    except BaseException as error:
        fault = index, ": ".join(describe(error))
    version = sys.version.split()[0]
    description = f"{sys.implementation.name} {' '.join(sys.version.split())} on {sys.platform}"
    return function, (version, description, sorted(modules), inputs, fault)


def main() -> None:
    """Serve until the requests end. The arguments are the memory limit, the callable and the examples."""
    requests, replies, counter_fd = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD) for fd in (3, 4, 5))
    os.closerange(3, 6)
    counter = memoryview(mmap.mmap(counter_fd, 8)).cast("I")
    # mmap keeps a small descriptor of its own, which it does not need.
    os.closerange(3, 6)
    reader, writer, pid = open(requests, "rb"), open(replies, "wb"), os.getpid()  # noqa: SIM115

    def send(parts: list[bytes]) -> None:
        if os.getpid() != pid:  # The callable forked, and this is its child.
            os._exit(0)
        body = dumps(parts, 2)
        writer.write(len(body).to_bytes(4, "little") + body)
        writer.flush()

    memory = int(sys.argv[1])
    for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_FSIZE, memory), (resource.RLIMIT_CORE, 0)):
        hard = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most if hard < 0 else min(most, hard), hard))
    function, greeting = prepare(sys.argv[2], sys.argv[3:])
    send([dumps(greeting, 2)])

    warnings.simplefilter("always")
    warnings.showwarning = record_warning
    while function is not None and (size := reader.read(4)):
        header, *cases = loads(reader.read(int.from_bytes(size, "little")))
        if FEEDBACK in header:
            monitor.start()
        send(answer(function, header[0], cases, counter))
