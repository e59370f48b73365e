"""Gives a program what stands above its statements: imports, a module's twin, and the classes of its callbacks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from callbacks import Callbacks
from program import Program, has_hostile
from record import Record, Unfit
from syntax import imports_for, tidy

# The twins that are modules of their own.
TWINS = {"io": "_pyio", "decimal": "_pydecimal", "datetime": "_pydatetime"}
# The accelerators whose names are not their modules' with an underscore.
ACCELERATORS = {"quopri": "binascii", "xml.etree.ElementTree": "_elementtree"}

FRESH_IMPORT = "from test.support.import_helper import import_fresh_module"
# This takes its place on an interpreter that lacks test.support.
OWN_FRESH_IMPORT = """\
def import_fresh_module(name, blocked):
    import importlib, unittest.mock
    with unittest.mock.patch.dict('sys.modules', dict.fromkeys(blocked)) as modules:
        modules.pop(name, None)
        return importlib.import_module(name)"""

# Tells whether an import works on every interpreter that the report names.
CanImport = Callable[[str], bool]


def complete(program: Program, record: Record, once: bool, can_import: CanImport) -> Program:
    """Give a program its head and its definitions. If once, a hook acts only at its first call."""
    program.head = imports_for("\n".join(program.statements), record.modules)
    modules = [line.removeprefix("import ") for line in program.head]
    callbacks = Callbacks(victims_of(program, record), once)

    # What the program calls each module that it does not call by its full name.
    names = {}
    for i, module in enumerate(modules):
        if module.count(".") > 1:
            package, _, names[module] = module.rpartition(".")
            program.head[i] = f"from {package} import {names[module]}"
    if record.check == "twin" or record.is_on_twin:
        module = twinned(modules, can_import)
        usual = names.get(module, module)
        twin = import_twin(program, module, usual, can_import)
        if record.check == "twin":
            names[module] = "module"
            program.twins = (usual, twin)
        else:
            names[module] = twin

    *program.steps, program.last = (tidy(callbacks.rewrite(tidy(line, names))) for line in program.statements)
    program.definitions = callbacks.definitions
    return program


def victims_of(program: Program, record: Record) -> dict[str, Any]:
    """Make the objects that hostile arguments act on, since how a hook clears or grows one depends on its class."""
    if not has_hostile(program.statements):
        return {}
    scope: dict[str, Any] = {"hostile": lambda *_: None}
    exec("\n".join(program.head), scope)
    names = ["obj"] if record.is_sequence else list(program.variables.values())
    for name in names:
        exec(next(step for step in program.steps if step.startswith(name + " = ")), scope)
    return {name: scope[name] for name in names}


def twinned(modules: list[str], can_import: CanImport) -> str:
    """Return the first of these modules that has a twin."""
    for module in modules:
        if module in TWINS or module in ACCELERATORS or can_import(f"import _{module}"):
            return module
    raise Unfit("it names no module with a twin")


def import_twin(program: Program, module: str, usual: str, can_import: CanImport) -> str:
    """Have a program import the twin of a module that it calls usual, and return what it calls the twin."""
    if module in TWINS and can_import(f"import {TWINS[module]}"):
        program.head.append(f"import {TWINS[module]}")
        return TWINS[module]
    accelerator = ACCELERATORS.get(module, "_" + module)
    program.head.append(FRESH_IMPORT if can_import(FRESH_IMPORT) else OWN_FRESH_IMPORT)
    program.head.append(f"py_{usual} = import_fresh_module({module!r}, blocked=[{accelerator!r}])")
    return f"py_{usual}"
