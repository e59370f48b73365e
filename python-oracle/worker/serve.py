"""The worker's main loop, which answers batches of inputs with what one callable does.

Start reading here. protocol has the connection, greeting finds the callable, answer calls it, and watch sees its lines.

Many workers are started, so a start must be quick. That is why no module here imports typing, and why slow imports
wait inside the functions that need them.
"""

from __future__ import annotations

import os
import resource
import sys
import warnings
from marshal import dumps, loads

import answer
import guard
import native
import observe
import signatures
import usercode
from convention import following
from greeting import prepare
from protocol import EXIT_OUT_OF_MEMORY, LACKING, MARSHAL, MISTAKE, SERVICES, Connection, Header, Settings
from scratch import folder
from watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

# The blocks that shift_addresses allocates. They are never freed.
padding: list[bytes] = []


def main() -> None:
    """Greet, and then serve until the requests end."""
    connection = Connection()
    settings = Settings(sys.argv[1:])
    limit_resources(settings.memory)
    shift_addresses()
    # The interpreter has read this, and a callable must not be able to tell the allocators apart by it.
    os.environ.pop("PYTHONMALLOC", None)
    observe.options["lenient"] = settings.lenient
    if settings.hunt:
        answer.watch_for_leaks()
    core = native.core_file()
    folder.enter()
    guard.install()

    function, greeting = prepare(settings)
    watch = Watch(settings, connection.counter)
    if function is not None and settings.callable not in SERVICES:
        sources = [settings.callable, *settings.companions]
        greeting["signatures"] = signatures.describe_all(watch.named, sources)
        greeting["described"] = [signatures.describe_called(one, sources, settings.twin) for one in settings.described]
    greeting.update(core=core, extensions=native.new_extensions())
    folder.tidy()
    guard.refusals.clear()  # What the guard refused during the imports must not count against the first input.
    connection.send([dumps(greeting, MARSHAL)])
    if function is None:
        return

    warnings.simplefilter("always")
    warnings.showwarning = answer.record_warning
    try:
        serve(connection, function, settings, watch)
    except MemoryError:
        # Any other exit would be taken for a crash of the callable.
        try:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(EXIT_OUT_OF_MEMORY)


def limit_resources(memory: int) -> None:
    """Limit the address space and the size of a file, and write no core dump."""
    for limit, wanted in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_FSIZE, memory), (resource.RLIMIT_CORE, 0)):
        _, hard = resource.getrlimit(limit)
        soft = wanted if hard < 0 else min(wanted, hard)
        resource.setrlimit(limit, (soft, hard))


def shift_addresses() -> None:
    """Allocate a random number of blocks in each of the allocator's 32 size classes.

    An answer that depends on an address must differ between processes, even where the kernel randomises nothing.
    """
    for size_class, random_byte in enumerate(os.urandom(32)):
        padding.extend(bytes(16 * size_class) for _ in range(random_byte % 32))


def serve(connection: Connection, function: Function, settings: Settings, watch: Watch) -> None:
    """Answer each request."""
    while request := connection.receive():
        header = Header(request[0])
        if header.introduce:
            watch.start(header.trap)
            connection.send([watch.report()])
            continue
        watch.begin_batch(header)
        answer_case = choose_answerer(function, settings, header, connection.counter)
        cases = request[1:]
        replies = answer.answer_batch(answer_case, cases, connection.counter, header)
        if not folder.is_in_use:
            folder.tidy()
            if folder.is_in_use and len(cases) > 1:
                # A call has written unseen, and those after it may have met what it left.
                replies = answer.answer_batch(answer_case, cases, connection.counter, header)
        if usercode.mistakes:
            replies = [MISTAKE + dumps(usercode.mistakes[0], MARSHAL)] * len(cases)
        if observe.lacks:
            from instances import take_lack

            replies[0] = LACKING + dumps(take_lack(), MARSHAL)
        replies[0] = watch.report() + replies[0]
        connection.send(replies)


def choose_answerer(
    function: Function, settings: Settings, header: Header, counter: memoryview
) -> Callable[[bytes], bytes]:
    """Return the way to answer one case of a batch."""
    is_watched = header.feedback and not header.fail_allocations
    if is_watched:
        function = native.watched(function)
    function = following(header.convention, function)
    if settings.lazy:
        from steps import stepping

        function = stepping(function, native.watched_next() if is_watched else next)
    if header.fail_allocations:
        return lambda case: answer.answer_failing(function, case, settings.sequence)
    if settings.sequence:
        return lambda case: answer.answer_sequence(function, case, counter, header.feedback)
    if settings.terminal:
        from terminal import on_terminal

        return lambda case: on_terminal(function, case, counter)
    if header.rich:
        return lambda case: answer.answer_rich(function, loads(case))
    answer_case = answer.answer_plain if header.mutable else answer.answer_immutable
    return native.bind(answer_case, function)
