"""Refuses calls that would reach the network, another process or the user's files.

It rests on audit events, so it guards against accidents and is no sandbox.
"""

from __future__ import annotations

import os
import sys

from scratch import folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Refused(BaseException):
    """The call was about to leave the worker."""


# What the current call was refused. It counts even if the call swallows the exception.
refusals: list[str] = []
# What calls may read besides the scratch folder and the interpreter's own files, as as_roots gives it.
user_files: list[str] = []

# The events that are refused whatever their arguments.
NEVER = (
    "socket.__new__", "socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo",
    "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "socket.sethostname", "syslog.syslog",
    "syslog.openlog", "subprocess.Popen", "_posixsubprocess.fork_exec", "os.system", "os.exec", "os.fork", "os.forkpty",
    "os.posix_spawn", "os.spawn", "os.killpg", "pty.spawn", "webbrowser.open", "sys.remote_exec", "os.chdir",
    "sqlite3.enable_load_extension", "sqlite3.load_extension")
# For each event that changes files, how many of its first arguments are paths.
WRITES = {
    "os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.chmod": 1, "os.chown": 1, "os.truncate": 1, "os.utime": 1,
    "os.setxattr": 1, "os.removexattr": 1, "shutil.rmtree": 1, "sqlite3.connect": 1,
    "os.rename": 2, "os.link": 2, "os.symlink": 2,
}
# The first argument of these is a path that is read.
READS = ("os.listdir", "os.scandir", "os.getxattr", "os.listxattr")
# The first argument of these is a process, which may be the worker itself.
ON_PROCESS = ("os.kill", "resource.prlimit")
WATCHED = frozenset((*NEVER, *WRITES, *READS, *ON_PROCESS, "open"))
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def install() -> None:
    """Guard every later call. The current directory is the scratch folder."""
    writable = as_roots(".", "/dev/null", "/dev/tty")
    python_files = as_roots(*filter(None, sys.path), sys.base_prefix + "/share", os.path.dirname(__file__))
    readable = writable + python_files + as_roots("/usr/share/zoneinfo", "/dev/urandom", "/dev/zero")

    def is_harmless(event: str, args: tuple[Any, ...]) -> bool:
        if event == "open":
            path, _, flags = args[:3]
            return is_within(path, writable if flags & WRITING_FLAGS else (*readable, *user_files))
        if event in READS:
            return is_within(args[0], (*readable, *user_files))
        if event in WRITES:
            paths = args[:WRITES[event]]
            # A URI can name any file, in ways that only SQLite reads.
            return all(is_within(path, writable) and not str(path).startswith("file:") for path in paths)
        return event in ON_PROCESS and args[0] == os.getpid()

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event not in WATCHED or folder.is_ours:
            return
        if not is_harmless(event, args):
            refusals.append(event)
            raise Refused(f"{event} would reach outside the worker")
        if event in WRITES or (event == "open" and args[2] & WRITING_FLAGS):
            folder.note_write(event)

    # An import would otherwise write beside its module, and be refused.
    sys.dont_write_bytecode = True
    sys.addaudithook(audit)


def allow_reading(*paths: str) -> None:
    """Let calls read some files or folders of the user's Python."""
    user_files.extend(as_roots(*paths))


class Lifted:
    """Within this context the work is the worker's own, and is not guarded."""

    def __enter__(self) -> None:
        self.was_ours = folder.is_ours
        folder.is_ours = True

    def __exit__(self, *_: object) -> None:
        folder.is_ours = self.was_ours


def as_roots(*paths: str) -> tuple[str, ...]:
    """Return paths as is_within compares them: resolved, and with a slash at the end."""
    return tuple(os.path.realpath(path) + "/" for path in paths)


def is_within(path: Any, roots: tuple[str, ...]) -> bool:
    """Tell whether a path is one of the roots, or lies under one."""
    if isinstance(path, int):  # It is a descriptor, so the file is open already.
        return True
    try:
        resolved = os.path.realpath(os.fsdecode(path or "."))
    except (TypeError, ValueError):  # The call itself will refuse such a path.
        return True
    return (resolved + "/").startswith(roots)
