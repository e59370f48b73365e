"""The worker's end of the protocol in package process."""

from __future__ import annotations

import fcntl
import marshal
import mmap
import os
import resource
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

# Scripts close small descriptors, so ours move up to here.
PRIVATE_FD = 200
# A reply is sent early once it is this large.
MAX_REPLY = 16 << 20


def encode(value: Any) -> bytes:
    """Return a value as package value reads it."""
    return marshal.dumps(value, 2)


class Wire:
    """The connection to leandiff, from a process that may have this many bytes of memory."""

    def __init__(self, memory: int) -> None:
        self.requests, self.replies, counter = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD) for fd in (3, 4, 5))
        self.counter = memoryview(mmap.mmap(counter, 8)).cast("I")
        os.closerange(3, 6)
        for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (most if hard < 0 else min(most, hard), hard))

    def serve(self, greeting: Any, handlers: Mapping[bytes, Callable[[bytes], bytes]]) -> NoReturn:
        """Greet, and then answer each case with the handler that its request's header names."""
        with open(self.requests, "rb") as reader, open(self.replies, "wb") as writer:
            replies = [encode(greeting)]
            while True:
                body = encode(replies)
                writer.write(len(body).to_bytes(4, "little") + body)
                writer.flush()
                if not (size := reader.read(4)):
                    os._exit(0)  # The script's own handlers and threads must not keep it alive.
                header, *cases = marshal.loads(reader.read(int.from_bytes(size, "little")))
                replies, room = [], MAX_REPLY
                for self.counter[0], case in enumerate(cases, 1):
                    replies.append(handlers[header](case))
                    if (room := room - len(replies[-1])) < 0:
                        break
