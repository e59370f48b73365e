"""Loads the pure-Python twin of a standard module. Reproducers carry a copy of this module."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

# For each module that falls back on Python code, the C module that it prefers.
ACCELERATORS = {
    "abc": "_abc", "bisect": "_bisect", "collections": "_collections", "datetime": "_datetime", "decimal": "_decimal",
    "functools": "_functools", "heapq": "_heapq", "io": "_io", "json": "_json", "operator": "_operator",
    "pickle": "_pickle", "queue": "_queue", "quopri": "binascii", "stat": "_stat", "statistics": "_statistics",
    "xml": "_elementtree", "zoneinfo": "_zoneinfo",
}


def twin(name: str) -> ModuleType:
    """Import a module afresh with its C module blocked, and return its top package. Others keep the usual one."""
    root = name.partition(".")[0]
    if root not in ACCELERATORS:
        return __import__(name)
    if root == "io":
        return __import__("_pyio")
    __import__("xml.etree.ElementTree" if root == "xml" else root)
    usual = __import__(name)
    if hasattr(usual, "is_twin"):
        return usual
    # What the fallback needs of its submodules must be imported while the block holds.
    inner = [other for other in sys.modules if other.startswith(root + ".") and root != "collections"]
    import_without(ACCELERATORS[root], [root, *inner])
    fresh = sys.modules[root]
    # A class with no twin, such as deque, is still needed by the rest of the library.
    for key, item in vars(usual).items():
        vars(fresh).setdefault(key, item)
    vars(fresh)["is_twin"] = True
    return fresh


def import_without(accelerator: str, names: list[str]) -> None:
    """Import modules afresh, while an import of the accelerator fails."""
    saved = sys.modules.get(accelerator)
    for name in names:
        del sys.modules[name]
    sys.modules[accelerator] = None  # type: ignore[assignment]
    try:
        for name in names:
            __import__(name)
    finally:
        del sys.modules[accelerator]
        if saved:
            sys.modules[accelerator] = saved
