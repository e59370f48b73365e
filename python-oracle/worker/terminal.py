"""Makes a call on the terminal that the worker was started on. Package oracle types, and reads the screen."""

from __future__ import annotations

import fcntl
import os
import sys
import termios
from marshal import loads

from answer import answer_rich

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

END_OF_SCREEN = b"\0leandiff: end of screen\0"
TERMINAL = fcntl.fcntl(0, fcntl.F_DUPFD_CLOEXEC, 300)
# No typed character may send a signal or stop the output.
MODE = termios.tcgetattr(TERMINAL)
MODE[0] &= ~termios.IXON
MODE[3] &= ~termios.ISIG


def on_terminal(function: Callable[..., Any], case: bytes, counter: memoryview) -> bytes:
    """Answer a case whose first argument is what is typed, and so is not passed."""
    termios.tcsetattr(TERMINAL, termios.TCSAFLUSH, MODE)
    counter[1] = 1
    reply = answer_rich(lambda _, *args: function(*args), loads(case))
    counter[1] = 2
    sys.stdout.flush()
    sys.stderr.flush()
    os.write(TERMINAL, END_OF_SCREEN)
    return reply
