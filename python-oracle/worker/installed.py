"""Finds the modules that are installed for the interpreter, as in its virtual environment.

A worker starts without them, which is quicker. Importing this module adds them.
"""

from __future__ import annotations

import site
import sys
from importlib.machinery import PathFinder

import guard
from usercode import WORKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec


def add_site() -> list[str]:
    """Do what the interpreter does as it starts without -S, and return the folders that this adds to the path."""
    with guard.Lifted():
        site.main()
    added = [entry for entry in sys.path if entry not in STANDARD_PATH and entry != WORKER]
    guard.allow_reading(*added)
    return added


STANDARD_PATH = [entry for entry in sys.path if entry and entry != WORKER]
USUAL_FINDERS = list(sys.meta_path)
SITE_PATH = add_site()
# An editable install may bring a finder of its own.
SITE_FINDERS = [finder for finder in sys.meta_path if finder not in USUAL_FINDERS]


def find(name: str, path: Sequence[str] | None = None) -> ModuleSpec | None:
    """Return the spec of an installed module, and let it be read. Path is that of its package, if it has one."""
    if path is None:
        # A package may add a folder of its own, with copies of what it needs.
        path = [entry for entry in sys.path if entry.startswith(tuple(SITE_PATH))]
    spec = PathFinder.find_spec(name, path)
    if spec or "." in name:
        return spec
    for finder in SITE_FINDERS:
        spec = finder.find_spec(name, None)
        if spec:
            guard.allow_reading(*paths_of(spec))
            return spec
    return None


def paths_of(spec: ModuleSpec) -> list[str]:
    """Return the folders of a package, or the file of any other module."""
    return list(spec.submodule_search_locations or filter(None, [spec.origin]))
