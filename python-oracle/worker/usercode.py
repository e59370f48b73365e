"""What the rest of the worker knows of the user's own Python: where it may be, and which of it has been loaded.

The work is done by modules that only a worker with such code imports. imports finds the files that a name needs,
importer loads them, mistakes words what goes wrong in that, and inventory lists them for leandiff.
"""

from __future__ import annotations

import os

WORKER = os.path.dirname(__file__)

# The folders that may have the user's modules, in the order of the search. greeting fills in these two.
folders: list[str] = []
options = {"root": ""}
# The top package of each file that has been loaded from a folder, or from what is installed. importer adds them.
loaded: dict[str, str] = {}
# What calls have shown to be wrong with that code. mistakes adds them, and serve ends the trial with the first.
mistakes: list[str] = []


def path_of(file: str) -> str:
    """Return a path as reports give it: from the workspace's root, if it is under that."""
    root = options["root"]
    path = file.removeprefix(root.rstrip("/") + "/") if root else file
    # A path that starts with Lib would be taken for one of CPython's.
    return "./" + path if path.startswith("Lib/") else path


def why_passed_over(name: str) -> str:
    """Return the end of a message, if the user has a file with the name of a built-in or of a standard module."""
    for folder in folders:
        for file in (f"{folder}/{name}.py", f"{folder}/{name}/__init__.py"):
            if os.path.isfile(file):
                return f"; {path_of(file)} is not used, since Python has a {name} of its own, so rename it"
    return ""
