"""Tells a mistake in the user's Python from an outcome of the callable, and says where it is.

A function that imports a missing module raises on each input. That would show as a divergence, or as a broken promise
of CPython's. So it ends the trial with an error instead, as does a module that cannot be loaded, or a mistyped name.
"""

from __future__ import annotations

import builtins
import sys

import guard
import imports
import installed
import usercode
from resolve import hint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType


class Unfollowed(ImportError):
    """A file of the user's is imported in a way that its reader has not seen."""


def note(error: BaseException) -> None:
    """Take in an exception that has come out of a call."""
    if not usercode.mistakes and is_mistake(error):
        usercode.mistakes.append(explain(error))


def steps_of(error: BaseException) -> list[TracebackType]:
    """Return the entries of a traceback that are in the user's code, the innermost last."""
    steps = []
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename in usercode.loaded:
            steps.append(step)
        step = step.tb_next
    return steps


def is_mistake(error: BaseException) -> bool:
    """Tell whether an exception says that the user's code cannot run."""
    steps = steps_of(error)
    if isinstance(error, Unfollowed) or any(step.tb_frame.f_code.co_name == "<module>" for step in steps):
        return True
    if isinstance(error, SyntaxError):
        return error.filename in usercode.loaded
    if not steps:
        return False
    last = steps[-1]
    if isinstance(error, ImportError):
        # A call such as pickle.loads may rightly fail to import what its input names.
        is_named_in_code = (error.name or "").partition(".")[0] in imports.wanted
        return is_named_in_code or not operation_at(last).startswith(("CALL", "RAISE"))
    return type(error) is NameError and not last.tb_next and operation_at(last).startswith("LOAD")


def operation_at(step: TracebackType) -> str:
    """Return the name of the instruction that an entry of a traceback is at."""
    from opcode import opname

    return opname[step.tb_frame.f_code.co_code[step.tb_lasti]]


def explain(error: BaseException) -> str:
    """Return an exception with its file and line, and with the nearest name if it is about a name."""
    kind = "ImportError" if isinstance(error, Unfollowed) else type(error).__name__
    if isinstance(error, SyntaxError) and error.filename in usercode.loaded:
        return f"{usercode.path_of(error.filename)}:{error.lineno or 1}: {kind}: {error.msg}"
    steps = steps_of(error)
    text = f"{kind}: {error}{nearest_to(error, steps)}"
    if not steps:
        return text
    return f"{usercode.path_of(steps[-1].tb_frame.f_code.co_filename)}:{steps[-1].tb_lineno}: {text}"


def nearest_to(error: BaseException, steps: list[TracebackType]) -> str:
    """Suggest what a missing name may have been meant to be."""
    name = getattr(error, "name", None) or ""
    if isinstance(error, ModuleNotFoundError):
        package, _, last = name.rpartition(".")
        return hint(last, modules_of(package)) + usercode.why_passed_over(package.partition(".")[0] or name)
    if isinstance(error, ImportError):
        missing = getattr(error, "name_from", None) or ""
        return hint(missing, dir(sys.modules.get(name)) + modules_of(name)) + usercode.why_passed_over(name)
    if isinstance(error, NameError) and name in sys.stdlib_module_names:
        return f" (did you forget to import {name}?)"
    if isinstance(error, NameError) and steps:
        return hint(name, [*steps[-1].tb_frame.f_globals, *dir(builtins)])
    return ""


def modules_of(package: str) -> list[str]:
    """Return the names of a package's modules, or of all that there are at the top if it is empty."""
    import pkgutil

    path = getattr(sys.modules.get(package), "__path__", []) if package else usercode.folders + installed.SITE_PATH
    with guard.Lifted():
        names = [module.name for module in pkgutil.iter_modules(path)]
    return names if package else [*names, *sys.stdlib_module_names]
