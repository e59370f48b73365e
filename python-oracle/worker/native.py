"""Watches lines of C, through the breakpoints of internal/native/trap/trap.c.

Until start has loaded that module, or if it cannot, everything here leaves calls as they are.
"""

from __future__ import annotations

import os
import sys
from itertools import repeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Function = Callable[..., Any]
    # The id of an executable or an extension module, its path, those of its addresses and choices, and its entries.
    Image = tuple[int, bytes, bytes, bytes, tuple[int, ...]]

# The module that start loads, and why it does not work if it does not.
trap: Any = None
failure = ""
# The images that are to get breakpoints once they are loaded.
waiting: list[Image] = []
known_ids: set[int] = set()
# The names of the modules that new_extensions has looked at.
known_modules: set[str] = set()
wrappers: dict[Function, Function] = {}


def bind(function: Function, first: object) -> Function:
    """Return a function with its first argument given. Unlike a closure, it runs no Python."""
    method: Any = type(bind.__get__(first))
    bound: Function = method(function, first)
    return bound


def core_file() -> bytes:
    """Return the path of the file that has the interpreter's code. The guard would refuse this, so it comes first."""
    with open("/proc/self/maps", "rb") as maps:
        for line in maps:
            if b"/libpython3." in line:
                return line[line.index(b"/"):].rstrip(b"\n")
    return os.readlink(b"/proc/self/exe")


def new_extensions() -> list[bytes]:
    """Return the paths of the extension modules that have been imported since the last time."""
    if known_modules.issuperset(sys.modules):
        return []
    # Another thread may be importing.
    modules = {name: module for name, module in sys.modules.copy().items() if name not in known_modules}
    known_modules.update(modules)
    # Any other object there may run code when it is looked into, as a module that is loaded lazily does.
    files = [vars(module).get("__file__") for module in modules.values() if type(module) is type(sys)]
    return [os.fsencode(file) for file in files if type(file) is str and file.endswith(".so")]


def load(path: bytes) -> Any:
    """Return the trap module, which does nothing until it is started."""
    from importlib.machinery import ExtensionFileLoader, ModuleSpec

    loader = ExtensionFileLoader("trap", os.fsdecode(path))
    module = loader.create_module(ModuleSpec("trap", loader, origin=loader.path))
    loader.exec_module(module)
    return module


def start(path: bytes, counter: memoryview) -> None:
    """Load the trap module, unless that has been tried."""
    global trap, failure
    if trap or failure:
        return
    try:
        module = load(path)
        module.start(counter)
    except (ImportError, OSError) as error:
        failure = f"breakpoints cannot be set: {error}"
        return
    trap = module


def plant(images: list[Image]) -> None:
    """Put breakpoints in those of some images that have none yet."""
    waiting.extend(image for image in images if image[0] not in known_ids)
    known_ids.update(image[0] for image in waiting)
    plant_waiting()


def plant_waiting() -> None:
    """Put breakpoints in the waiting images that are loaded by now."""
    global failure
    try:
        waiting[:] = [image for image in waiting if trap and not trap.plant(*image)]
    except OSError as error:
        failure = f"breakpoints cannot be set: {error}"
        waiting.clear()


def watched(function: Function) -> Function:
    """Return a function that does the same, and whose lines of C count."""
    return bind(trap.call, function) if trap else function


def watched_next() -> Function:
    """Return a function that does as next does, and whose lines of C count."""
    return trap.next_of if trap else next


class WatchedItems:
    """The items of an iterator. The lines of C that run as they are taken count."""

    def __init__(self, iterator: Iterator[Any]) -> None:
        self.iterator = iterator

    def __iter__(self) -> Iterator[Any]:
        return map(trap.next_of, repeat(iter(self.iterator)))


def watched_statement(function: Function) -> Function:
    """Return what watched does, for a statement of a call sequence.

    The interpreter soon replaces a call such as obj.append(x) by an instruction that does not enter the method. So a
    statement's first call has to be one that sees every line.
    """
    if not trap:
        return function
    if function not in wrappers:
        wrappers[function] = watched(function)
        trap.sample_next()
    return wrappers[function]


def aside(function: Function) -> Function:
    """Return a function that does the same, and whose lines of C do not count even if a watched one calls it."""
    return bind(trap.aside, function) if trap else function


def take_hits() -> list[tuple[int, bytes]]:
    """Return the hits in each image since the last time."""
    return trap.take_hits() if trap else []


def why_unwatched() -> str:
    """Say why the breakpoints have failed or have been removed, if they have."""
    hazard = trap and trap.ended()
    return f"the callable uses {hazard}(), with which a breakpoint could kill it" if hazard else failure
