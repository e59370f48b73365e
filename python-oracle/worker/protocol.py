"""The worker's end of the protocol: its settings, its connection, and the names that Go uses too.

docs/protocol.md describes the whole exchange.
"""

from __future__ import annotations

import fcntl
import mmap
import os
from marshal import dumps, loads

# The version of marshal's format that package value reads. Later ones share objects, so equal values could differ.
MARSHAL = 2

# A reply is a series of these marks, each followed by one value. value/reply.go says what the values are.
RAISED = b"!"
RAISED_INSTANCE = b":"
WARNED = b"#"
ARGUMENTS_AFTER = b"@"
OUT_OF_MEMORY = b"^"
TOO_LARGE = b"+"
OUTSIDE = b"?"
REFUSED = b"*"
LEAKED_IN = b"~"
NEXT_STEP = b";"
PROBES = b"&"
# This one takes the place of a reply, with the fields of a fault. python-oracle/pyclass.go makes an error of it.
LACKING = b"\\"
# This one goes ahead of the first reply to a batch, and python-oracle/watch.go takes it off.
REACHED = b"|"
# This one, with a text, takes the place of all replies to a batch in which the user's Python could not run.
MISTAKE = b"`"

# The indexes of the two numbers in the shared counter.
CASE = 0
STAGE = 1

# The exit code of a worker whose own code ran out of memory. It is exitOutOfMemory in python-oracle/protocol.go.
EXIT_OUT_OF_MEMORY = 71

# The functions of our own that may be named in the place of a callable, as in internal/protocol/service.go.
# Each has its module, its name there, and whether it is told that twins are wanted.
SERVICES = {
    "<list modules>": ("catalogue", "modules", False),
    "<list callables>": ("catalogue", "callables", False),
    "<locate>": ("catalogue", "locate", True),
    "<address>": ("addresses", "address", False),
    "<character runs>": ("characters", "run_starts", False),
    "<show source>": ("listing", "listing", True),
    "<describe>": ("blank", "describe", False),
    "<user code>": ("inventory", "inventory", False),
    "<remake instances>": ("instances", "remake", False),
    "<compare callee>": ("sameness", "compare", False),
    "<allocation hook>": ("_testcapi", "set_nomemory", False),
}

# We are started with the requests, the replies and the counter on these descriptors.
GIVEN_FDS = range(3, 6)
# Callables close small descriptors, so ours move up to here.
PRIVATE_FD = 200


class Settings:
    """What the worker is started with. The fields are those of oracle.Config."""

    def __init__(self, arguments: list[str]) -> None:
        """Read arguments of the form name=value. The name of a list comes once for each item."""
        given: dict[str, list[str]] = {"example": [], "companion": [], "named": [], "folder": []}
        for argument in arguments:
            name, _, text = argument.partition("=")
            given.setdefault(name, []).append(text)
        self.memory = int(given["memory"][0])
        self.callable = given["callable"][0]
        self.companions = given["companion"]
        self.examples = given["example"]
        self.named = given["named"]
        self.described = given.get("described", [])
        self.pyclasses = given.get("pyclass", [])
        self.root = given.get("root", [""])[0]
        self.folders = given["folder"]
        self.twin = given["twin"] == ["true"]
        self.lenient = given["lenient"] == ["true"]
        self.hunt = given["hunt"] == ["true"]
        self.sequence = given["sequence"] == ["true"]
        self.terminal = given["terminal"] == ["true"]
        self.lazy = given["lazy"] == ["true"]


class Header:
    """How one batch is to be answered. fieldsFor in python-oracle/protocol.go explains the fields."""

    def __init__(self, encoded: bytes) -> None:
        fields = loads(encoded)
        self.feedback: bool = fields["feedback"]
        self.whole_path: bool = fields["whole_path"]
        self.fail_allocations: bool = fields["fail_allocations"]
        self.mutable: bool = fields["mutable"]
        self.rich: bool = fields["rich"]
        self.convention: str = fields.get("convention", "")
        self.max_stops: int = fields.get("max_stops", 0)
        self.introduce: bool = fields.get("introduce", False)
        self.trap: bytes = fields.get("trap", b"")
        self.images: list[tuple[int, bytes, bytes, bytes, tuple[int, ...]]] = fields.get("images", [])


class Connection:
    """The two pipes to leandiff, and the counter that it reads when we die or hang."""

    def __init__(self) -> None:
        requests, replies, counter = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD) for fd in GIVEN_FDS)
        os.closerange(GIVEN_FDS.start, GIVEN_FDS.stop)
        self.counter = memoryview(mmap.mmap(counter, 8)).cast("I")
        # mmap has taken a small descriptor of its own, which it does not need.
        os.closerange(GIVEN_FDS.start, GIVEN_FDS.stop)
        self.reader = os.fdopen(requests, "rb")
        self.writer = os.fdopen(replies, "wb")

    def send(self, parts: list[bytes]) -> None:
        """Write one frame."""
        body = dumps(parts, MARSHAL)
        self.writer.write(len(body).to_bytes(4, "little") + body)
        self.writer.flush()

    def receive(self) -> list[bytes]:
        """Read one frame. It is empty once leandiff has closed the pipe."""
        size = self.reader.read(4)
        if not size:
            return []
        parts: list[bytes] = loads(self.reader.read(int.from_bytes(size, "little")))
        return parts
