"""Runs code in a child interpreter. The children inherit the limit on memory that draft.go sets."""

from __future__ import annotations

import contextlib
import json
import os
import pathlib
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass

from program import Program
from record import Record
from syntax import is_expression, source_of

# Short code ends at once, or after the few seconds that it gives a hang. The rest is for a busy machine.
TIMEOUT = 20
# As in a reproducer, the typing starts after this many seconds.
TYPING_DELAY = 0.5
# The child takes its terminal as the controlling one, and then becomes the interpreter that runs the code.
TAKE_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"
# This runs one statement at a time, and logs the fields of a Step after each. Those before a crash are thus known.
STEPPER = """
import json, runpy, sys, warnings
seeing = runpy.run_path({observe!r})
seeing["options"]["lenient"] = {lenient}
scope = dict(__name__="__main__")
exec({head!r}, scope)
for source, has_value, is_last in {statements!r}:
    step = dict()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = (eval if has_value else exec)(source, scope)
            if is_last:
                # The short code may have a class from its twin, so any class of the same name will do.
                for text, fields in {pyclasses!r}.items():
                    name = text.partition("(")[0].rpartition(".")[2]
                    for cls in (getattr(module, "__dict__", dict()).get(name) for module in sys.modules.values()):
                        if isinstance(cls, type):
                            seeing["pyclasses"][cls] = text, fields
                step["is_iterator"] = hasattr(result, "__next__") and not hasattr(result, "readable")
                step["value"] = ascii(seeing["observe"](result))
                step["view"] = ascii(repr(result)) if step["value"].startswith("(Ellipsis, 'view'") else ""
        except BaseException as error:
            step.update(raised=type(error).__name__, exception=ascii(error))
    step["warnings"] = ascii([(w.category.__name__, str(w.message)) for w in caught])
    with open({log!r}, "a") as log:
        print(json.dumps(step), file=log)
"""


@dataclass
class Ending:
    """How a child ended. The signal is a name, or empty."""

    code: int
    signal: str
    output: str


@dataclass
class Step:
    """What one statement did, written as in the fields of a reproducer."""

    warnings: str
    # The name of the exception's class, and the exception. Both are empty if there was none.
    raised: str = ""
    exception: str = ""
    # The rest is set only for the last statement. The view is the repr of a value such as dict.keys().
    value: str = ""
    view: str = ""
    is_iterator: bool = False


def run(source: str, env: dict[str, str], typed: bytes | None = None, python: str = sys.executable) -> Ending:
    """Run a script in a folder of its own. With something typed, it has a terminal, whose screen is the output."""
    # What the report does not ask a reader to set must not matter, so the hash seed is random and the time zone odd.
    inherited = {name: text for name, text in os.environ.items() if name != "PYTHONHASHSEED"}
    env = inherited | {"TZ": "XXX-5:45"} | env
    options = ["-s", "-u", "repro.py"]
    with tempfile.TemporaryDirectory(prefix="child-") as folder:
        pathlib.Path(folder, "repro.py").write_text(source, encoding="utf-8")
        if typed is None:
            code, output = on_pipe([python, *options], env, folder)
        else:
            code, output = on_terminal([python, "-c", TAKE_TERMINAL, *options], env, folder, typed)
    text = output.decode("utf-8", "backslashreplace").replace(folder + os.sep, "")
    return Ending(code, signal.Signals(-code).name if code < 0 else "", text)


def on_pipe(command: list[str], env: dict[str, str], folder: str) -> tuple[int, bytes]:
    """Return a command's exit code, and all that it printed."""
    child = subprocess.run(
        command, env=env, cwd=folder, timeout=TIMEOUT, check=False,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    return child.returncode, child.stdout


def on_terminal(command: list[str], env: dict[str, str], folder: str, typed: bytes) -> tuple[int, bytes]:
    """Return a command's exit code and screen. Ctrl-D follows what is typed, often enough to end any read."""
    keyboard, device = os.openpty()
    child = subprocess.Popen(command, env=env, cwd=folder, stdin=device, stdout=device, stderr=device)
    try:
        try:
            child.wait(TYPING_DELAY)
        except subprocess.TimeoutExpired:
            os.write(keyboard, typed + b"\4" * 4)
        code = child.wait(TIMEOUT)
        screen = b""
        os.set_blocking(keyboard, False)
        with contextlib.suppress(OSError):
            while part := os.read(keyboard, 4096):
                screen += part
        return code, screen
    finally:
        child.kill()
        os.close(keyboard)
        os.close(device)


def step_through(program: Program, module: str, record: Record, env: dict[str, str], typed: bytes | None) -> list[Step]:
    """Return what each statement did, up to one that ends the interpreter. module is one of the twins, or empty."""
    statements = [(step, False, False) for step in program.steps]
    if program.last:
        statements.append((program.last, is_expression(program.last), True))
    head = source_of(program.head, *program.definitions, f"module = {module}" if module else "")
    observe = str(pathlib.Path(__file__).with_name("observe.py"))
    with tempfile.NamedTemporaryFile("r") as log:
        stepper = STEPPER.format(
            observe=observe, lenient=record.against in ("twin", "version"), pyclasses=record.pyclasses,
            head=head, statements=statements, log=log.name)
        run(stepper, env, typed)
        return [Step(**json.loads(line)) for line in log]
