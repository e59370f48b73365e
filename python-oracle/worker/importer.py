"""Lets the worker import the user's modules.

A name is looked for among the standard modules, then in the user's folders, and then in what is installed. So a
json.py of the user's never answers for json, whatever is done to sys.path.
"""

from __future__ import annotations

import os
import sys
import warnings
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

import imports
import installed
import mistakes
import observe
import private
import usercode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType


class FreshLoader(SourceFileLoader):
    """Compiles a module's text, and never reads __pycache__."""

    def get_code(self, fullname: str) -> CodeType:
        # What the compiler warns of is no part of the outcome of the call that happens to import it.
        with warnings.catch_warnings(action="ignore"):
            return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class Finder(PathFinder):
    """Takes the place of the finder that searches sys.path."""

    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = fullname.partition(".")[0]
        if imports.is_local(top):
            return find_local(fullname)
        # The library has a few modules that are not listed as standard, such as the data of sysconfig.
        if top in sys.stdlib_module_names or PathFinder.find_spec(top, installed.STANDARD_PATH):
            return PathFinder.find_spec(fullname, installed.STANDARD_PATH if path is None else path, target)
        return find_installed(fullname, path)


def find_local(name: str) -> ModuleSpec | None:
    """Return the spec of a module in the user's folders."""
    file, folders = imports.locate(name)
    if not file and not folders:
        return None
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = folders or None
    if not file:
        return spec
    if name not in imports.files:
        raise mistakes.Unfollowed(
            f"leandiff cannot tell that {usercode.path_of(file)} is needed: name it in an import statement", name=name)
    spec.loader = FreshLoader(name, file)
    spec.origin = file
    spec.has_location = True
    usercode.loaded[file] = name.partition(".")[0]
    return spec


def find_installed(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """Return the spec of an installed module. Its bytecode is used if that is fresh, since it may be large."""
    spec = installed.find(name, path)
    if spec and spec.origin and type(spec.loader) is SourceFileLoader:
        usercode.loaded[spec.origin] = name.partition(".")[0]
        if not is_newer(spec.cached or "", spec.origin):
            spec.loader = FreshLoader(name, spec.origin)
    return spec


def is_newer(bytecode: str, source: str) -> bool:
    """Tell whether bytecode was written after the last change to its source.

    Python itself goes by the source's size and its time in whole seconds, and so misses a quick edit.
    """
    try:
        return os.stat(bytecode).st_mtime_ns > os.stat(source).st_ctime_ns
    except OSError:
        return False


def install() -> None:
    """Take over the imports, unless that has been done."""
    if Finder in sys.meta_path:
        return
    sys.meta_path[sys.meta_path.index(PathFinder)] = Finder
    observe.error_hooks.append(mistakes.note)
    private.hide_worker()
