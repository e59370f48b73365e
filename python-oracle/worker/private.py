"""Keeps the worker's modules to itself, so that the user's may have any name, such as build or constants."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import SourceFileLoader

from usercode import WORKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

NAMES = frozenset(file.removesuffix(".py") for file in os.listdir(WORKER) if file.endswith(".py"))
usual_import = builtins.__import__
# These are the worker's modules, in the place of sys.modules.
ours: dict[str, ModuleType] = {}


def hide_worker() -> None:
    """Take the worker's modules out of sys.modules. Only its own import statements find them from then on."""
    for name in NAMES & sys.modules.keys():
        ours[name] = sys.modules.pop(name)
    builtins.__import__ = import_for


def import_for(name: str, globals: Any = None, *args: Any, **keywords: Any) -> ModuleType:
    """Stand in for __import__. The globals are those of the module that has the import statement."""
    is_for_worker = name in NAMES and globals and globals.get("__file__", "").startswith(WORKER + "/")
    if not is_for_worker:
        return usual_import(name, globals, *args, **keywords)
    if name not in ours:
        loader = SourceFileLoader(name, f"{WORKER}/{name}.py")
        ours[name] = type(sys)(name)
        ours[name].__file__ = loader.path
        loader.exec_module(ours[name])
    return ours[name]
