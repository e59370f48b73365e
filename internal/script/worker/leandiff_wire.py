"""A script worker's end of the protocol, which docs/protocol.md describes."""

from __future__ import annotations

import fcntl
import marshal
import mmap
import os
import resource
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO, NoReturn

# We are started with the requests, the replies and the counter on these descriptors.
GIVEN_FDS = range(3, 6)
# Scripts close small descriptors, so ours move up to here.
PRIVATE_FD = 200
# A batch is cut short once its replies add up to this, so that a frame stays well under process's limit.
MAX_REPLIES = 16 << 20

# The headers of requests. internal/script/protocol.go says what each asks for.
DRAW = b"draw"
RECORD = b"record"
RUN = b"run"
TO_LINE = b"line"
FROM_LINE = b"outcome"

# The marks of replies. value/reply.go says what follows each.
RAISED = b"!"
OUT_OF_MEMORY = b"^"
TOO_LARGE = b"+"
DECLINED = b"-"
GARBLED = b"="

Handler = Callable[[bytes], bytes]


def encode(value: Any) -> bytes:
    """Return a value as package value reads it."""
    return marshal.dumps(value, 2)


class Wire:
    """The connection to leandiff, from a process that may have this many bytes of memory."""

    def __init__(self, memory: int) -> None:
        self.requests, self.replies, counter = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD) for fd in GIVEN_FDS)
        self.counter = memoryview(mmap.mmap(counter, 8)).cast("I")
        os.closerange(GIVEN_FDS.start, GIVEN_FDS.stop)
        lower_limit(resource.RLIMIT_AS, memory)
        lower_limit(resource.RLIMIT_CORE, 0)

    def serve(self, greeting: Any, handlers: Mapping[bytes, Handler]) -> NoReturn:
        """Greet, and then answer each request with the handler that its header names."""
        # If a handler fails, the pipes close, so leandiff knows even if the script catches the exception.
        with open(self.requests, "rb") as reader, open(self.replies, "wb") as writer:
            send(writer, [encode(greeting)])
            while size := reader.read(4):
                header, *cases = marshal.loads(reader.read(int.from_bytes(size, "little")))
                send(writer, self.answer(handlers[header], cases))
            os._exit(0)  # The script's own handlers and threads must not keep it alive.

    def answer(self, handler: Handler, cases: list[bytes]) -> list[bytes]:
        """Return the replies to the first cases: to all, unless they are large."""
        replies = []
        room = MAX_REPLIES
        for number, case in enumerate(cases, 1):
            self.counter[0] = number
            reply = handler(case)
            replies.append(reply)
            room -= len(reply)
            if room < 0:
                break
        return replies


def send(writer: BinaryIO, parts: list[bytes]) -> None:
    """Write one frame."""
    body = encode(parts)
    writer.write(len(body).to_bytes(4, "little") + body)
    writer.flush()


def lower_limit(limit: int, wanted: int) -> None:
    """Set a resource's limit, as far as its hard limit allows."""
    _, hard = resource.getrlimit(limit)
    soft = wanted if hard < 0 else min(wanted, hard)
    resource.setrlimit(limit, (soft, hard))
