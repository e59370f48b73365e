"""Loads the pure-Python twin of a standard module. Reproducers carry a copy of this module."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

# For each module that falls back on Python code, the C module that it prefers.
ACCELERATORS = {
    "quopri": "binascii", "xml": "_elementtree", "io": "_io",
    **{name: "_" + name for name in (
        "abc", "bisect", "collections", "datetime", "decimal", "functools", "heapq", "json", "operator", "pickle",
        "queue", "stat", "statistics", "zoneinfo")},
}


def twin(name: str) -> ModuleType:
    """Import a module afresh with its C module blocked, and return its top package. Others keep the usual one."""
    root = name.partition(".")[0]
    if root not in ACCELERATORS:
        return __import__(name)
    if root == "io":
        return __import__("_pyio")
    __import__("xml.etree.ElementTree" if root == "xml" else root)
    usual, accelerator = __import__(name), ACCELERATORS[root]
    if hasattr(usual, "is_twin"):
        return usual
    # What the fallback needs of its submodules must be imported while the block holds.
    inner = [other for other in sys.modules if other.startswith(root + ".") and root != "collections"]
    saved = sys.modules.get(accelerator)
    for other in (root, *inner):
        del sys.modules[other]
    sys.modules[accelerator] = None  # type: ignore[assignment]
    try:
        for other in (root, *inner):
            __import__(other)
    finally:
        del sys.modules[accelerator]
        if saved:
            sys.modules[accelerator] = saved
    fresh = sys.modules[root]
    # A class with no twin, such as deque, is still needed by the rest of the library.
    vars(fresh).update({key: item for key, item in vars(usual).items() if key not in vars(fresh)}, is_twin=True)
    return fresh
