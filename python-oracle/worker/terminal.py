"""Makes a call on the terminal that the worker was started on. Package oracle types, and reads the screen."""

from __future__ import annotations

import fcntl
import os
import sys
import termios
from marshal import loads

from answer import answer_rich
from protocol import PRIVATE_FD, STAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# This is endOfScreen in python-oracle/terminal.go.
END_OF_SCREEN = b"\0leandiff: end of screen\0"
# The stages of a case. leandiff types once it sees us wait in the first.
IN_CALL = 1
AFTER_CALL = 2
# The indexes of the input flags and the local flags in what tcgetattr gives.
IFLAG = 0
LFLAG = 3

# The call may close its standard streams, so we keep a descriptor of our own.
TERMINAL = fcntl.fcntl(0, fcntl.F_DUPFD_CLOEXEC, PRIVATE_FD + 100)
# No typed character may stop the output or send a signal.
MODE = termios.tcgetattr(TERMINAL)
MODE[IFLAG] &= ~termios.IXON
MODE[LFLAG] &= ~termios.ISIG


def on_terminal(function: Callable[..., Any], case: bytes, counter: memoryview) -> bytes:
    """Answer a case whose first argument is what is typed, and so is not passed."""
    # This undoes what the last call did to the mode, and drops what it left unread.
    termios.tcsetattr(TERMINAL, termios.TCSAFLUSH, MODE)

    def call(_typed: bytes, *args: Any) -> Any:
        return function(*args)

    counter[STAGE] = IN_CALL
    reply = answer_rich(call, loads(case))
    counter[STAGE] = AFTER_CALL
    sys.stdout.flush()
    sys.stderr.flush()
    os.write(TERMINAL, END_OF_SCREEN)
    return reply
