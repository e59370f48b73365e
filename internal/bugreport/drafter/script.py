"""Turns a case of a differential script into a program, with only what run_python needs of the script."""

from __future__ import annotations

import ast

from program import Program
from record import Record, Unfit
from syntax import is_import

# Scripts take this from the module common, which a reader of the report does not have.
PY_RESULT = """\
def py_result(thunk):
    try:
        value = thunk()
    except Exception as error:
        return dict(exc=type(error).__name__, msg=str(error))
    return dict(ok=value)
"""


def from_script(record: Record) -> Program:
    """Return the program that runs a record's case."""
    scripts = [text for text in record.scripts if "def run_python" in text]
    case, *choices = record.request.args
    # A case that comes with its random choices has to be drawn again.
    if len(scripts) != 1 or choices:
        raise Unfit("its case needs the whole of its script")
    # Each character of the field is a byte of the file, whose own encoding the parser finds.
    source = ast.unparse(ast.parse(scripts[0].encode("latin-1"))).replace("common.py_result", "py_result")
    parts = [ast.unparse(node) for node in needed_for("run_python", top_level(PY_RESULT + source))]
    return Program(
        head=[part for part in parts if is_import(part)],
        definitions=[part for part in parts if not is_import(part)],
        last=f"run_python({case})",
    )


def top_level(source: str) -> list[ast.stmt]:
    """Return a module's statements, with an import of its own for each module that it imports."""
    statements: list[ast.stmt] = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            statements += [ast.Import([alias]) for alias in node.names]
        else:
            statements.append(node)
    return statements


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def defined_by(node: ast.stmt) -> set[str]:
    """Return the names that a statement at the top of a script binds."""
    if isinstance(node, ast.ImportFrom) and node.module == "common":
        return set()
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {(alias.asname or alias.name).split(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in names_in(target)}
    return {getattr(node, "name", "")}


def needed_for(name: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements that define a name, those that define the names which they use, and so on."""
    wanted = {name}
    while True:
        needed = [node for node in statements if defined_by(node) & wanted]
        used = wanted.union(*map(names_in, needed))
        if used == wanted:
            return needed
        wanted = used
