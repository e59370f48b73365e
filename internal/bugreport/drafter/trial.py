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
from typing import Any

from program import Program, is_expression, source_of

TIMEOUT = 20
# The child takes its terminal as the controlling one, and then becomes the interpreter that runs the code.
TAKE_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"
# It reports each statement, as a reproducer would tell of it. Those before a crash are thus known.
PROBE = """
import json, runpy, sys, warnings
seeing = runpy.run_path({observe!r})
seeing["options"]["lenient"] = {lenient}
scope = dict(__name__="__main__")
exec({head!r}, scope)
for source, has_value, is_last in {statements!r}:
    step = dict(raised="", message="", value="", text="", lazy=False)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = (eval if has_value else exec)(source, scope)
            if is_last:
                step["lazy"] = hasattr(result, "__next__") and not hasattr(result, "readable")
                step["value"] = ascii(seeing["observe"](result))
                step["text"] = ascii(repr(result)) if step["value"].startswith("(Ellipsis, 'view'") else ""
        except BaseException as error:
            step.update(raised=type(error).__name__, message=ascii(error))
    step["warned"] = ascii([(w.category.__name__, str(w.message)) for w in caught])
    with open({log!r}, "a") as log:
        print(json.dumps(step), file=log)
"""


@dataclass
class Ending:
    """How a child ended. The signal is a name, or empty."""

    code: int
    signal: str
    output: str


def run(source: str, env: dict[str, str], typed: bytes | None = None, python: str = sys.executable) -> Ending:
    """Run a script in a folder of its own. With something typed, it has a terminal, whose screen is the output."""
    with tempfile.TemporaryDirectory(prefix="child-") as folder:
        pathlib.Path(folder, "repro.py").write_text(source, encoding="utf-8")
        # What the report does not ask a reader to set must not matter.
        usual = {name: text for name, text in os.environ.items() if name != "PYTHONHASHSEED"} | {"TZ": "XXX-5:45"}
        command = [python, "-s", "-u", "repro.py"]
        if typed is None:
            child = subprocess.run(command, env=usual | env, cwd=folder, timeout=TIMEOUT, check=False,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            code, output = child.returncode, child.stdout
        else:
            code, output = on_terminal([python, "-c", TAKE_TERMINAL, *command[1:]], usual | env, folder, typed)
    text = output.decode("utf-8", "backslashreplace").replace(folder + os.sep, "")
    return Ending(code, signal.Signals(-code).name if code < 0 else "", text)


def on_terminal(command: list[str], env: dict[str, str], folder: str, typed: bytes) -> tuple[int, bytes]:
    """Return a command's exit code and screen. As in a reproducer, the typing starts after half a second."""
    keyboard, device = os.openpty()
    child = subprocess.Popen(command, env=env, cwd=folder, stdin=device, stdout=device, stderr=device)
    try:
        try:
            child.wait(0.5)
        except subprocess.TimeoutExpired:
            os.write(keyboard, typed + b"\4" * 4)
        code, screen = child.wait(TIMEOUT), b""
        os.set_blocking(keyboard, False)
        with contextlib.suppress(OSError):
            while part := os.read(keyboard, 4096):
                screen += part
        return code, screen
    finally:
        child.kill()
        os.close(keyboard)
        os.close(device)


def probe(program: Program, module: str, lenient: bool, env: dict[str, str],
          typed: bytes | None) -> list[dict[str, Any]]:
    """Return what each statement did, up to one that ends the interpreter. module is one of the twins, or empty."""
    statements = [(step, False, False) for step in program.steps]
    if program.last:
        statements.append((program.last, is_expression(program.last), True))
    head = source_of(program.head, *program.definitions, module and f"module = {module}")
    with tempfile.NamedTemporaryFile("r") as log:
        observe = str(pathlib.Path(__file__).with_name("observe.py"))
        run(PROBE.format(observe=observe, lenient=lenient, head=head, statements=statements, log=log.name), env, typed)
        return [json.loads(line) for line in log]
