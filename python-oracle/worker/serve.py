"""Answers batches of inputs with what one callable does. Package process has the protocol."""

from __future__ import annotations

import fcntl
import mmap
import os
import resource
import sys
import warnings
from marshal import dumps, loads

import answer
import entries
import guard
import monitor
from build import take_apart
from observe import class_name, describe, observe, options
from places import homes_of
from resolve import Resolver, Unresolved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

# Callables close small descriptors, so ours move up to here.
PRIVATE_FD = 200
# Keeps what is allocated to move the addresses of later objects.
ballast: list[object] = []


def prepare(modes: str, expression: str, examples: list[str]) -> tuple[Function | None, dict[str, Any]]:
    """Return the callable and our greeting. Its fault has the index of a bad example, or -1, and the reason."""
    resolver, function, index = Resolver(as_twin="t" in modes), None, -1
    greeting: dict[str, Any] = {
        "version": sys.version.split()[0],
        "build": f"{sys.implementation.name} {' '.join(sys.version.split())} on {sys.platform}",
        "examples": [],
    }
    try:
        function = resolver.evaluate(expression)
        if not callable(function):
            raise Unresolved(f"it is a {class_name(type(function))}, which cannot be called")
        if "y" not in modes:
            entries.homes.update(*map(homes_of, resolver.named))
        for index, example in enumerate(examples):  # noqa: B007 - the handlers read index
            source = f"(lambda *args: args)(\n{example}\n)"
            args = resolver.evaluate(source)
            parts = map(take_apart, __import__("ast").parse(source, mode="eval").body.args) if "h" in modes else args
            greeting["examples"].append(tuple(parts) if "h" in modes else observe(args))
        if "h" in modes and "s" in modes:
            from operations import operations

            greeting["operations"] = operations(function())
    except Unresolved as error:
        greeting["fault"] = index, str(error)
    except SyntaxError as error:
        greeting["fault"] = index, f"SyntaxError: {error.msg}"
    except BaseException as error:
        greeting["fault"] = index, ": ".join(describe(error))
    guard.refusals.clear()
    return function, {**greeting, "modules": sorted(resolver.imported), "twinned": resolver.found_twin}


def answerer(function: Function, modes: str, header: bytes, counter: memoryview) -> Callable[[bytes], bytes]:
    """Return the way to answer one case of a request. Package oracle says what the letters mean."""
    if b"a" in header:
        return lambda case: answer.answer_failing(function, case, "s" in modes)
    if "s" in modes:
        return lambda case: answer.answer_sequence(function, case, counter)
    if "y" in modes:
        from terminal import on_terminal

        return lambda case: on_terminal(function, case, counter)
    if b"r" in header:
        return lambda case: answer.answer_rich(function, loads(case))
    # A bound method costs less than a closure.
    return (answer.answer_plain if b"p" in header else answer.answer_immutable).__get__(function)  # type: ignore[no-any-return]


def main() -> None:
    """Serve until the requests end. The arguments are the memory limit, the modes, the callable and the examples."""
    requests, replies, counter_fd = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD) for fd in (3, 4, 5))
    os.closerange(3, 6)
    counter = memoryview(mmap.mmap(counter_fd, 8)).cast("I")
    # mmap keeps a small descriptor of its own, which it does not need.
    os.closerange(3, 6)
    reader, writer = open(requests, "rb"), open(replies, "wb")  # noqa: SIM115

    def send(parts: list[bytes]) -> None:
        body = dumps(parts, 2)
        writer.write(len(body).to_bytes(4, "little") + body)
        writer.flush()

    memory, modes = int(sys.argv[1]), sys.argv[2]
    for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_FSIZE, memory), (resource.RLIMIT_CORE, 0)):
        hard = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most if hard < 0 else min(most, hard), hard))
    # An answer that depends on an address must differ between processes, even where the kernel moves nothing.
    ballast.extend(bytes(16 * size) for size, count in enumerate(os.urandom(32)) for _ in range(count % 32))
    os.environ.pop("PYTHONMALLOC", None)
    options["lenient"] = "l" in modes
    if "h" in modes:
        answer.watch_for_leaks()
    guard.install()
    function, greeting = prepare(modes, sys.argv[3], sys.argv[4:])
    send([dumps(greeting, 2)])

    warnings.simplefilter("always")
    warnings.showwarning = answer.record_warning
    while function is not None and (size := reader.read(4)):
        header, *cases = loads(reader.read(int.from_bytes(size, "little")))
        if b"f" in header:
            monitor.start()
            entries.start()
        first, *rest = answer.answer(answerer(function, modes, header, counter), cases, counter, b"e" in header)
        send([entries.report() + first, *rest])
