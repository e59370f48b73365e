"""Lists the user's Python that some expressions need. It is a service: see protocol.SERVICES. It runs none of it."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys

import imports
import installed
from resolve import chains_in, is_standard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# An installed package may have thousands of files, which are too many to parse.
IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE)


def inventory(text: str) -> str:
    """Return what package usercode calls a Code, as JSON. The text is a JSON list of expressions."""
    for expression in json.loads(text):
        try:
            chains = chains_in(expression)
        except (SyntaxError, ValueError):
            continue  # The trial reports it.
        for chain in chains:
            if not is_standard(chain[0]):
                imports.follow(".".join(chain))
    files = [{"name": name_of(module, file), "path": file} for module, file in sorted(imports.files.items())]
    return json.dumps({"files": files, "packages": packages_for(imports.wanted)})


def name_of(module: str, file: str) -> str:
    """Return a file's path from the folder that its top package is in."""
    return module.replace(".", "/") + ("/__init__.py" if file.endswith("/__init__.py") else ".py")


def packages_for(direct: set[str]) -> list[dict[str, Any]]:
    """Describe those of some top packages that are installed, and then those that they import in turn."""
    packages = []
    names = sorted(direct)
    for name in names:
        is_elsewhere = not name or name in sys.stdlib_module_names or imports.is_local(name)
        spec = None if is_elsewhere else installed.find(name)
        if not spec:
            continue
        digest, imported = read_package(installed.paths_of(spec))
        packages.append({"module": name, "direct": name in direct, "digest": digest})
        names += sorted(imported.difference(names))
    add_versions(packages)
    return packages


def read_package(paths: list[str]) -> tuple[str, set[str]]:
    """Return a digest of all the files under some paths, and the top packages that they import."""
    digest = hashlib.sha256()
    imported = set()
    for path in paths:
        for file in files_under(path):
            with open(file, "rb") as source:
                data = source.read()
            digest.update(os.fsencode(file.removeprefix(path)) + b"\0" + hashlib.sha256(data).digest())
            if file.endswith(".py"):
                for module, modules in IMPORT.findall(data):
                    imported.update(re.findall(r"(?:^|,)\s*(\w+)", (module or modules).decode()))
    return digest.hexdigest()[:32], imported


def files_under(path: str) -> list[str]:
    """Return a file itself, or the files in a folder at any depth, without bytecode."""
    if os.path.isfile(path):
        return [path]
    files = [f"{folder}/{name}" for folder, _, names in os.walk(path) for name in names]
    return sorted(file for file in files if "/__pycache__/" not in file and os.path.isfile(file))


def add_versions(packages: list[dict[str, Any]]) -> None:
    """Give each package the name and version that it is installed by, if it has them."""
    if not packages:
        return
    from importlib import metadata  # It is a slow import.

    distributions = metadata.packages_distributions()
    for package in packages:
        for name in [*sorted(distributions.get(package["module"], [])), package["module"]]:
            try:
                package["requirement"] = f"{name}=={metadata.version(name)}"
                break
            except metadata.PackageNotFoundError:
                continue
