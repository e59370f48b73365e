"""Runs a differential script as __main__, and then draws and answers its cases.

The script calls common.main, which calls serve_script and never returns.

A recipe says how to draw one case: a seed or a list of choices, and the fields that are only bookkeeping.
"""

from __future__ import annotations

import hashlib
import json
import marshal
import os
import random
import runpy
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from leandiff_json import MAX_DETAIL, TOO_LARGE_REPLY, as_json, failure, reply_for, with_any_digits
from leandiff_tape import Tape, TooLong
from leandiff_wire import DECLINED, DRAW, OUT_OF_MEMORY, RECORD, RUN, Wire, encode

MAX_CASE = 1 << 20
# Code in these places is ours, the standard library's or generated, and so not the user's.
NOT_THE_USERS = (os.path.dirname(__file__), os.path.dirname(os.__file__), "<")

write_sorted = json.JSONEncoder(sort_keys=True).encode

# main puts the wire here, and the paths of the script and the driver, for common and serve_script to read.
current: dict[str, Any] = {}


class Unsupported(BaseException):
    """The script does not keep to the format."""


def describe(error: BaseException) -> str:
    """Return an exception, with the last line of the user's code that it passed."""
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f"{os.path.relpath(error.filename)}:{error.lineno}: {name}: {error.msg}"
    try:
        message = str(error)[:MAX_DETAIL]
    except Exception:
        message = "<str() failed>"
    if not isinstance(error, Unsupported):
        message = f"{name}: {message}"
    return place_of(error) + message


def place_of(error: BaseException) -> str:
    """Return the last line of the user's code that an exception passed, as "file:line: ", or ""."""
    place = ""
    traceback = error.__traceback__
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if not path.startswith(NOT_THE_USERS):
            place = f"{os.path.relpath(path)}:{traceback.tb_lineno}: "
        traceback = traceback.tb_next
    return place


def identity(case: Any, bookkeeping: tuple[str, ...]) -> bytes:
    """Return a digest that is the same for two cases if the driver could not tell them apart."""
    if not isinstance(case, dict) or type(case.get("mod")) is not str or type(case.get("fn")) is not str:
        raise Unsupported(f'gen_case gave a {type(case).__name__} that is no dict with the texts "mod" and "fn"')
    fields = {key: value for key, value in case.items() if key not in bookkeeping} if bookkeeping else case
    try:
        text = with_any_digits(write_sorted, fields)
    except TypeError:  # Keys of several types can be sorted only once they are texts.
        try:
            text = with_any_digits(write_sorted, as_json(fields))
        except TypeError as error:
            raise Unsupported(f"gen_case gave a case for {case['fn']} that is not JSON: {error}") from None
    if len(text) > MAX_CASE:
        raise Unsupported(f"gen_case gave a case for {case['fn']} that is over the limit of {MAX_CASE >> 20} MB")
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


class Script:
    """A script's two functions, as the handlers of requests."""

    def __init__(self, gen_case: Callable[..., Any], run_python: Callable[..., Any]) -> None:
        self.gen_case = gen_case
        self.run_python = run_python
        self.has_drawn = False

    def generate(self, choices: int | list[int]) -> Any:
        """Call gen_case with a seed, or with a list of choices to play back."""
        if isinstance(choices, list):
            return self.gen_case(Tape(choices))
        return self.gen_case(random.Random(choices))

    def draw(self, recipe: bytes) -> bytes:
        """Reply with the fields case and identity, with the field fault, or for a skip with no field."""
        choices, bookkeeping = marshal.loads(recipe)
        if not self.has_drawn:
            # What a generator takes from the module's own state must follow the seed too.
            random.seed(recipe)
            self.has_drawn = True
        try:
            case = self.generate(choices)
            if case is None:
                return encode({})
            digest = identity(case, bookkeeping)
            try:
                return encode({"case": case, "identity": digest})
            except ValueError:  # It holds an instance of a subclass, such as an IntEnum.
                return encode({"case": as_json(case), "identity": digest})
        except BaseException as error:
            return encode({"fault": describe(error)})

    def record(self, recipe: bytes) -> bytes:
        """Reply with the choices that a seed leads to, or with None."""
        seed, _ = marshal.loads(recipe)
        tape = Tape(seed)
        try:
            self.gen_case(tape)
        except (Exception, TooLong):
            return encode(None)
        return encode(tape.made)

    def run(self, args: bytes) -> bytes:
        """Reply with the outcome of a case. One that comes with its recipe is drawn again first."""
        case, *recipe = marshal.loads(args)
        try:
            if recipe:
                case = self.draw_again(case, *recipe[0])
            outcome = self.run_python(case)
        except (MemoryError, RecursionError) as error:
            return OUT_OF_MEMORY + encode(type(error).__name__)
        except BaseException as error:
            return failure(DECLINED, describe(error))
        try:
            return reply_for(as_json(outcome), may_leave_unchecked=False)
        except (MemoryError, RecursionError):
            return TOO_LARGE_REPLY
        except Exception as error:
            return failure(DECLINED, f"what run_python returned is no outcome: {error}")

    def draw_again(self, case: Any, choices: int | list[int], bookkeeping: tuple[str, ...]) -> Any:
        """Return a case as this worker draws it, so that what gen_case keeps in memory for it is here."""
        wanted = identity(case, bookkeeping)
        drawn = self.generate(choices)
        if drawn is None or identity(drawn, bookkeeping) != wanted:
            raise Unsupported("gen_case does not give this case again")
        return drawn


def serve_script(gen_case: Callable[..., Any], run_python: Callable[..., Any], default_cases: int) -> NoReturn:
    """Serve the requests for a script that has called common.main."""
    # The greeting has the script's line that called us.
    frame = sys._getframe()
    while frame.f_code.co_filename != current["script"] and frame.f_back:
        frame = frame.f_back
    greeting = {
        "version": sys.version.split()[0],
        "build": f"{sys.implementation.name} {' '.join(sys.version.split())} on {sys.platform}",
        "line": frame.f_lineno,
        "cases": int(default_cases),
    }
    script = Script(gen_case, run_python)
    wire: Wire = current["wire"]
    wire.serve(greeting, {DRAW: script.draw, RECORD: script.record, RUN: script.run})


def main() -> None:
    """Run a script. The arguments are the memory limit, the script and the driver."""
    memory, path, driver = sys.argv[1:]
    wire = Wire(int(memory))
    current.update(wire=wire, script=path, driver=driver)
    # Ours is imported before the script can put its own directory first, where the original may be.
    import common  # noqa: F401

    sys.argv = [path]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    # Every worker must build the same tables.
    random.seed(0)
    try:
        runpy.run_path(path, run_name="__main__")
        fault = "it ended without calling common.main"
    except BaseException as error:
        fault = describe(error)
    wire.serve({"fault": fault}, {})
