"""Watches lines of C, through the breakpoints of internal/native/trap/trap.c.

Until start has loaded that module, or if it cannot, everything here leaves calls as they are.
"""

from __future__ import annotations

import os
import sys

import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

# The module that start loads, and why it does not work if it does not.
trap: Any = None
failure = ""
# The id, the path and the file of addresses of each image that is to get breakpoints once it is loaded.
waiting: list[tuple[int, bytes, bytes]] = []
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
    names = [name for name in sys.modules if name not in known_modules]
    known_modules.update(names)
    files = [getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in names]
    return [os.fsencode(file) for file in files if type(file) is str and file.endswith(".so")]


def start(path: bytes, counter: memoryview) -> None:
    """Load the trap module, unless that has been tried."""
    global trap, failure
    if trap or failure:
        return
    from importlib.machinery import ExtensionFileLoader, ModuleSpec

    loader = ExtensionFileLoader("trap", os.fsdecode(path))
    try:
        module = loader.create_module(ModuleSpec("trap", loader, origin=loader.path))
        loader.exec_module(module)
        module.start(counter)
    except (ImportError, OSError) as error:
        failure = f"breakpoints cannot be set: {error}"
        return
    trap = module
    # What a generator does as its items are taken is the work of the call that returned it.
    observe.drain = watched(observe.drain)
    set_imports_aside()


def set_imports_aside() -> None:
    """Keep what an import runs from counting as a call's, and put breakpoints in what it loads."""
    importlib: Any = sys.modules["_frozen_importlib"]
    find_and_load = importlib._find_and_load

    def load_and_plant(*args: Any) -> Any:
        module = find_and_load(*args)
        plant_waiting()
        return module

    importlib._find_and_load = aside(load_and_plant)


def plant(images: list[tuple[int, bytes, bytes]]) -> None:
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
