"""Runs a differential script as __main__, and then draws and answers its cases.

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

from leandiff_json import DECLINED, MAX_DETAIL, TOO_LARGE, as_json, failure, reply_for, with_any_digits
from leandiff_tape import Tape, TooLong
from leandiff_wire import Wire, encode

MAX_CASE = 1 << 20
HERE = os.path.dirname(__file__)
SORTED = json.JSONEncoder(sort_keys=True).encode

# The paths of the script and the driver, and the wire.
current: dict[str, Any] = {}


class Unsupported(BaseException):
    """The script does not keep to the format."""


def describe(error: BaseException) -> str:
    """Return an exception, with the last line of the user's code that it passed."""
    place, traceback = "", error.__traceback__
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if not path.startswith((HERE, os.path.dirname(os.__file__), "<")):
            place = f"{os.path.relpath(path)}:{traceback.tb_lineno}: "
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f"{os.path.relpath(error.filename)}:{error.lineno}: {type(error).__name__}: {error.msg}"
    try:
        message = str(error)[:MAX_DETAIL]
    except Exception:
        message = "<str() failed>"
    return place + (message if isinstance(error, Unsupported) else f"{type(error).__name__}: {message}")


def identity(case: Any, bookkeeping: tuple[str, ...]) -> bytes:
    """Return a digest that is the same for two cases if the driver could not tell them apart."""
    if not isinstance(case, dict) or type(case.get("mod")) is not str or type(case.get("fn")) is not str:
        raise Unsupported(f'gen_case gave a {type(case).__name__} that is no dict with the texts "mod" and "fn"')
    fields = {key: value for key, value in case.items() if key not in bookkeeping} if bookkeeping else case
    try:
        text = with_any_digits(SORTED, fields)
    except TypeError:  # Keys of several types can be sorted only once they are texts.
        try:
            text = with_any_digits(SORTED, as_json(fields))
        except TypeError as error:
            raise Unsupported(f"gen_case gave a case for {case['fn']} that is not JSON: {error}") from None
    if len(text) > MAX_CASE:
        raise Unsupported(f"gen_case gave a case for {case['fn']} that is over the limit of {MAX_CASE >> 20} MB")
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


class Script:
    """A script's two functions, as the handlers of requests."""

    def __init__(self, gen_case: Callable[..., Any], run_python: Callable[..., Any]) -> None:
        self.gen_case, self.run_python = gen_case, run_python
        self.has_drawn = False

    def generate(self, choices: int | list[int]) -> Any:
        if isinstance(choices, list):
            return self.gen_case(Tape(choices))
        return self.gen_case(random.Random(choices))

    def draw(self, recipe: bytes) -> bytes:
        """Reply with a case and its identity, with None for a skip, or with the text of what went wrong."""
        choices, bookkeeping = marshal.loads(recipe)
        if not self.has_drawn:
            # What a generator takes from the module's own state must follow the seed too.
            random.seed(recipe)
            self.has_drawn = True
        try:
            if (case := self.generate(choices)) is None:
                return encode(None)
            digest = identity(case, bookkeeping)
            try:
                return encode((case, digest))
            except ValueError:  # It holds an instance of a subclass, such as an IntEnum.
                return encode((as_json(case), digest))
        except BaseException as error:
            return encode(describe(error))

    def record(self, recipe: bytes) -> bytes:
        """Reply with the choices that a seed leads to, or with None."""
        tape = Tape(marshal.loads(recipe)[0])
        try:
            self.gen_case(tape)
        except (Exception, TooLong):
            return encode(None)
        return encode(tape.made)

    def run(self, args: bytes) -> bytes:
        """Reply with the outcome of a case. One that comes with its recipe is drawn again first."""
        case, *recipes = marshal.loads(args)
        try:
            for choices, bookkeeping in recipes:
                wanted, case = identity(case, bookkeeping), self.generate(choices)
                if case is None or identity(case, bookkeeping) != wanted:
                    raise Unsupported("gen_case does not give this case again")
            outcome = self.run_python(case)
        except (MemoryError, RecursionError) as error:
            return b"^" + encode(type(error).__name__)
        except BaseException as error:
            return failure(DECLINED, describe(error))
        try:
            return reply_for(as_json(outcome), may_leave_unchecked=False)
        except (MemoryError, RecursionError):
            return TOO_LARGE
        except Exception as error:
            return failure(DECLINED, f"what run_python returned is no outcome: {error}")


def serve_script(gen_case: Callable[..., Any], run_python: Callable[..., Any], default_cases: int) -> NoReturn:
    """Serve the requests for a script that has called common.main."""
    script, frame = Script(gen_case, run_python), sys._getframe()
    while frame.f_code.co_filename != current["script"] and frame.f_back:
        frame = frame.f_back
    greeting = {
        "version": sys.version.split()[0],
        "build": f"{sys.implementation.name} {' '.join(sys.version.split())} on {sys.platform}",
        "line": frame.f_lineno,
        "cases": int(default_cases),
    }
    wire: Wire = current["wire"]
    wire.serve(greeting, {b"draw": script.draw, b"record": script.record, b"run": script.run})


def main() -> None:
    """Run a script. The arguments are the memory limit, the script and the driver."""
    wire, path = Wire(int(sys.argv[1])), sys.argv[2]
    current.update(wire=wire, script=path, driver=sys.argv[3])
    # Ours is imported before the script can put its own directory first, where the original may be.
    import common  # noqa: F401

    sys.argv, sys.path[0] = [path], os.path.dirname(os.path.realpath(path))
    # Every worker must build the same tables.
    random.seed(0)
    try:
        runpy.run_path(path, run_name="__main__")
        fault = "it ended without calling common.main"
    except BaseException as error:
        fault = describe(error)
    wire.serve({"fault": fault}, {})
