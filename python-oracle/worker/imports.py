"""Finds the user's files that a name needs, by reading their imports. It runs none of them.

Those files are what the key of a piece of evidence covers, and importer loads no others from the user's folders. So
no file can bear on a verdict and be missing from its key.

Say that a `call` has helper.parse, and that a function in helper.py has `from shapes import circle`. The files are then
helper.py, shapes/__init__.py and shapes/circle.py, with all that those import in turn. An import counts even if it
never runs. One whose name is computed, as in `import_module(name)`, counts for every module in the folders.
"""

from __future__ import annotations

import ast
import os
import sys
import warnings

import guard
import installed
import usercode

# The file of each module that has been followed, by the module's name.
files: dict[str, str] = {}
# The top package of each import that has been met, whether it is standard, local, installed or missing.
wanted: set[str] = set()


def locate(name: str) -> tuple[str, list[str]]:
    """Return a module's file in the user's folders, and the folders of its submodules. Either may be empty."""
    top, *inner = name.split(".")
    if top in sys.stdlib_module_names:
        return "", []
    file, folders = locate_in(usercode.folders, top)
    # As in Python, a folder with no __init__.py gives way to any other module of its name.
    if not file and folders and installed.find(top):
        return "", []
    for part in inner:
        file, folders = locate_in(folders, part)
    return file, folders


def locate_in(folders: list[str], name: str) -> tuple[str, list[str]]:
    """Do what locate does for one part of a dotted name."""
    portions = []
    for folder in folders:
        base = f"{folder}/{name}"
        if os.path.isfile(base + "/__init__.py"):
            return base + "/__init__.py", [base]
        if os.path.isfile(base + ".py"):
            return base + ".py", []
        if name and os.path.isdir(base):
            portions.append(base)
    return "", portions


def is_local(name: str) -> bool:
    """Tell whether a module is in the user's folders."""
    return any(locate(name))


def modules_in(folders: list[str]) -> list[str]:
    """Return the names of the modules and packages that lie directly in some folders."""
    with guard.Lifted():
        entries = [entry for folder in folders if os.path.isdir(folder) for entry in os.listdir(folder)]
    names = {entry.removesuffix(".py") for entry in entries}
    return sorted(name for name in names if name.isidentifier() and locate_in(folders, name)[0])


def follow(name: str) -> None:
    """Take in the modules along a dotted name, and all that they import."""
    parts = name.split(".")
    wanted.add(parts[0])
    for count in range(1, len(parts) + 1):
        module = ".".join(parts[:count])
        file, _ = locate(module)
        if file and module not in files:
            files[module] = file
            guard.allow_reading(file)
            for imported in imports_of(module, file):
                follow(imported)


def imports_of(module: str, file: str) -> list[str]:
    """Return the dotted names that a module may import."""
    try:
        with open(file, "rb") as source, warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return []  # Its import fails too, and says why.
    package = module if file.endswith("/__init__.py") else module.rpartition(".")[0]
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += names_from(node, package)
        elif isinstance(node, ast.Call) and is_import_function(node.func):
            names += names_in_call(node)
    return names


def names_from(node: ast.ImportFrom, package: str) -> list[str]:
    """Return the dotted names in `from a import b`, each of which may be a module."""
    parents = package.split(".") if node.level else []
    parents = parents[:len(parents) + 1 - node.level]
    base = ".".join(filter(None, [*parents, node.module]))
    names = [alias.name for alias in node.names]
    if names == ["*"]:
        names = modules_in(locate(base)[1])
    return [base, *(f"{base}.{name}" for name in names)]


def is_import_function(node: ast.expr) -> bool:
    """Tell whether an expression names a function that imports."""
    name = getattr(node, "attr", None) or getattr(node, "id", None)
    return name in ("import_module", "__import__")


def names_in_call(call: ast.Call) -> list[str]:
    """Return the dotted names that a call of such a function may import."""
    match call.args, call.keywords:
        case [ast.Constant(str(name))], []:
            return [name]
    return every_module(usercode.folders, "")


def every_module(folders: list[str], prefix: str) -> list[str]:
    """Return the names of all modules in some folders and in their packages."""
    names = []
    for name in modules_in(folders):
        names.append(prefix + name)
        names += every_module(locate_in(folders, name)[1], f"{prefix}{name}.")
    return names
