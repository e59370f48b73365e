"""Refuses calls that would reach the network, another process or the user's files.

It rests on audit events, so it guards against accidents and is no sandbox.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Refused(BaseException):
    """The call was about to leave the worker."""


# What the current call was refused. It counts even if the call swallows the exception.
refusals: list[str] = []

NEVER = (
    "socket.__new__", "socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo",
    "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "socket.sethostname", "syslog.syslog",
    "syslog.openlog", "subprocess.Popen", "_posixsubprocess.fork_exec", "os.system", "os.exec", "os.fork", "os.forkpty",
    "os.posix_spawn", "os.spawn", "os.killpg", "pty.spawn", "webbrowser.open", "sys.remote_exec", "os.chdir",
    "sqlite3.enable_load_extension", "sqlite3.load_extension")
# For each event on files, how many of its first arguments are paths.
WRITES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.chown", "os.truncate", "os.utime",
                     "os.setxattr", "os.removexattr", "shutil.rmtree", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
READS = ("os.listdir", "os.scandir", "os.getxattr", "os.listxattr")
WATCHED = frozenset((*NEVER, *WRITES, *READS, "open", "os.kill", "resource.prlimit"))
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def install() -> None:
    """Guard every later call. The current directory is the worker's own."""
    def roots(*paths: str) -> tuple[str, ...]:
        return tuple(os.path.realpath(path) + "/" for path in paths)

    writable = roots(".", "/dev/null", "/dev/tty")
    readable = writable + roots(*filter(None, sys.path), sys.base_prefix + "/share", os.path.dirname(__file__),
                                "/usr/share/zoneinfo", "/dev/urandom", "/dev/zero")

    def within(path: Any, allowed: tuple[str, ...]) -> bool:
        try:
            return isinstance(path, int) or (os.path.realpath(os.fsdecode(path or ".")) + "/").startswith(allowed)
        except (TypeError, ValueError):  # The call itself will refuse such a path.
            return True

    def is_harmless(event: str, args: tuple[Any, ...]) -> bool:
        if event == "open":
            return within(args[0], writable if args[2] & WRITING else readable)
        if event in READS:
            return within(args[0], readable)
        if event in WRITES:
            # A URI can name any file, in ways that only SQLite reads.
            return all(within(path, writable) and not str(path).startswith("file:") for path in args[:WRITES[event]])
        return event not in NEVER and args[0] == os.getpid()

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in WATCHED and not is_harmless(event, args):
            refusals.append(event)
            raise Refused(f"{event} would reach outside the worker")

    sys.dont_write_bytecode = True
    sys.addaudithook(audit)
