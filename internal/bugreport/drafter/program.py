"""Turns a call or a call sequence into plain statements."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from actors import Actors, items
from record import Record, Unfit, parse

TWINS = {"io": "_pyio", "decimal": "_pydecimal", "datetime": "_pydatetime"}
ACCELERATORS = {"quopri": "binascii", "xml.etree.ElementTree": "_elementtree"}
# These stand in for the helpers of test.support on an interpreter that lacks it.
STAND_INS = {
    "from test.support.import_helper import import_fresh_module": """\
def import_fresh_module(name, blocked):
    import importlib, unittest.mock
    with unittest.mock.patch.dict('sys.modules', dict.fromkeys(blocked)) as modules:
        modules.pop(name, None)
        return importlib.import_module(name)""",
    "from test.support.script_helper import assert_python_ok": """\
def assert_python_ok(*args, **env):
    import os, subprocess, sys
    child = subprocess.run([sys.executable, *args], env=os.environ | env, capture_output=True)
    assert child.returncode == 0, child
    return child.returncode, child.stdout, child.stderr""",
}
FRESH_IMPORT, RUN_PYTHON = STAND_INS


@dataclass
class Program:
    """Statements, of which the last shows the fault."""

    # Imports, and what follows them at the top of a module.
    head: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    last: str = ""
    # The variables that hold the arguments, by position. That of a sequence's object comes first.
    variables: dict[int, str] = field(default_factory=dict)
    # What the variable `module` stands for, in C and in Python, if twins are compared.
    twins: tuple[str, ...] = ()


class Tidy(ast.NodeTransformer):
    """Puts expressions in the place of names, and says in the usual way what a generator said in another."""

    def __init__(self, names: dict[str, str]) -> None:
        self.names = names

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return parse(self.names[node.id]) if node.id in self.names else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = ast.unparse(node)
        return parse(self.names[name]) if name in self.names else self.generic_visit(node)

    def visit_List(self, node: ast.List) -> ast.AST:
        if len(node.elts) > 5 and isinstance(node.elts[0], ast.Constant) and len(set(map(ast.dump, node.elts))) == 1:
            return parse(f"[{ast.unparse(node.elts[0])}] * {len(node.elts)}")
        return self.generic_visit(node)


def tidy(source: str, names: dict[str, str] | None = None) -> str:
    """Return a statement after Tidy, in ASCII where it has text."""
    text = ast.unparse(Tidy(names or {}).visit(ast.parse(source)))
    text = re.sub(r"^(\w+)\.__delitem__\(slice\((\d+)\)\)$", r"del \1[:\2]", text)
    text = re.sub(r"^(\w+)\.__(repr|len)__\(\)$", r"\2(\1)", text)
    return text.encode("ascii", "backslashreplace").decode()


def is_expression(statement: str) -> bool:
    """Tell whether a statement has a value."""
    return isinstance(ast.parse(statement).body[-1], ast.Expr)


def is_constant(source: str) -> bool:
    """Tell whether an expression is a literal that nothing can change."""
    try:
        hash(ast.literal_eval(source))
    except (ValueError, TypeError):
        return False
    return True


def from_call(function: str, args: list[str], named: bool, first: str = "obj") -> Program:
    """Return a call, with its lambda inlined. If named, each argument that can change is a variable."""
    node, program = parse(function), Program()
    if isinstance(node, ast.Lambda) and ast.unparse(node.args).count(",") + 1 == max(len(args), 1) \
            and len(node.args.args) == len(args):
        parameters, body = [parameter.arg for parameter in node.args.args], node.body
    else:
        parameters = [f"arg{i + 1}" if i else first for i in range(len(args))]
        body = ast.Call(node, [*map(parse, parameters)], [])
        # A method of a built-in class reads better on its object.
        if args and re.fullmatch(r"(list|dict|set|str|bytes|bytearray|array\.array)\.[a-z]\w*", function) \
                and not re.search(r"\.(from|maketrans)", function) and not args[0].startswith("hostile("):
            body = parse(f"{first}.{function.rpartition('.')[2]}({', '.join(parameters[1:])})")
    uses = [name.id for name in ast.walk(body) if isinstance(name, ast.Name)]
    inlined = {}
    for i, (parameter, arg) in enumerate(zip(parameters, args, strict=True)):
        is_actor = arg.startswith(("hostile(", "table("))
        if is_constant(arg) or arg == "obj" or (uses.count(parameter) <= 1 and (is_actor or not named)):
            inlined[parameter] = arg
        else:
            program.steps.append(f"{parameter} = {arg}")
            program.variables[i] = parameter
    parts = [body]
    if isinstance(body, ast.Subscript) and ast.unparse(body.slice) in ("-1", str(len(items(body.value)) - 1)):
        parts = items(body.value) or parts  # (a, b)[1] is how a lambda runs two statements.
    *steps, program.last = (tidy(ast.unparse(part), inlined) for part in parts)
    program.steps += steps
    return program


def from_record(record: Record) -> Program:
    """Return the statements of a record's input."""
    named = record.aspect == "arguments" or "fail_allocations" in record.stage or "hostile(" in "".join(record.args)
    if "sequence" not in record.stage:
        # The origin of an old record lacks its call.
        function = record.call or record.callable_in(record.tree)
        return from_call(function, record.args[1:] if "terminal" in record.stage else record.args, named)
    making = from_call(record.call or record.name, record.args, False) if record.model else Program(last=record.name)
    statements = [] if record.cause.startswith("in the making of") else record.statements
    program = Program(steps=[*making.steps, f"obj = {making.last.strip()}"], variables={0: "obj"})
    for n, statement in enumerate(statements, 1):
        call = parse(statement) if is_expression(statement) else None
        named = n == len(statements) and record.aspect == "arguments"
        if not isinstance(call, ast.Call) or call.keywords or not (named or isinstance(call.func, ast.Lambda)):
            program.steps.append(statement)
            continue
        args = [*map(ast.unparse, call.args)]
        part = from_call(ast.unparse(call.func), args, named, first="arg1")
        program.steps += [*part.steps, part.last]
        if named:
            program.variables |= {i + (args[0] != "obj"): name for i, name in part.variables.items()}
    program.last = program.steps.pop()
    return program


def imports_for(source: str, modules: list[str]) -> list[str]:
    """Return the imports of those modules that a source names."""
    named = {ast.unparse(node.value) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)}
    used = [module for module in {*modules, "array", "collections"} if module in named]
    return sorted(f"import {m}" for m in used if not any(other.startswith(m + ".") for other in used))


def complete(program: Program, record: Record, once: bool, has: Callable[[str], bool]) -> Program:
    """Give a program its classes and imports. If once, hooks act only at first. has tells whether an import works."""
    program.head = imports_for("\n".join([*program.steps, program.last]), record.modules())
    victims = {}
    if "hostile(" in "".join([*program.steps, program.last]):
        scope = {"hostile": lambda *_: None}
        exec("\n".join(program.head), scope)
        for name in ["obj"] if "sequence" in record.stage else program.variables.values():
            making = next(step for step in program.steps if step.startswith(name + " = "))
            exec(making, scope)
            victims[name] = scope[name]
    actors, names = Actors(victims, once), {}
    modules = [line.removeprefix("import ") for line in program.head]
    for i, module in enumerate(modules):
        if module.count(".") > 1:
            package, _, names[module] = module.rpartition(".")
            program.head[i] = f"from {package} import {names[module]}"
    if record.kind == "twin" or "on_twin" in record.stage:
        module = next((m for m in modules if m in TWINS or m in ACCELERATORS or has(f"import _{m}")), "")
        if not module:
            raise Unfit("it names no module with a twin")
        usual, twin = names.get(module, module), TWINS.get(module, "")
        if twin and has(f"import {twin}"):
            program.head.append(f"import {twin}")
        else:
            twin, blocked = f"py_{usual}", ACCELERATORS.get(module, "_" + module)
            program.head += [FRESH_IMPORT if has(FRESH_IMPORT) else STAND_INS[FRESH_IMPORT],
                             f"{twin} = import_fresh_module({module!r}, blocked=[{blocked!r}])"]
        names[module], program.twins = ("module", (usual, twin)) if record.kind == "twin" else (twin, ())
    *program.steps, program.last = (tidy(actors.rewrite(tidy(s, names))) for s in [*program.steps, program.last])
    program.definitions = actors.definitions
    return program


def from_script(record: Record) -> Program:
    """Return a differential script's case, with only what run_python needs of the script."""
    files = record.assigned("files")
    assert isinstance(files, ast.Dict)
    scripts = [ast.literal_eval(text) for text in files.values if isinstance(text, ast.Constant)]
    scripts = [text for text in scripts if b"def run_python" in text]
    if len(scripts) != 1 or len(record.args) > 1:
        raise Unfit("its case needs the whole of its script")
    tree = ast.parse(ast.unparse(ast.parse(scripts[0])).replace("common.py_result", "py_result"))
    body: list[ast.stmt] = [record.functions("py_result")[0]]
    for node in tree.body:
        body += [ast.Import([alias]) for alias in node.names] if isinstance(node, ast.Import) else [node]
    wanted, kept = {"run_python"}, set[int]()
    for _ in body:
        for i, node in enumerate(body):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                is_ours = getattr(node, "module", "") == "common"
                gives = set() if is_ours else {(alias.asname or alias.name).split(".")[0] for alias in node.names}
            elif isinstance(node, ast.Assign):
                gives = {name.id for t in node.targets for name in ast.walk(t) if isinstance(name, ast.Name)}
            else:
                gives = {getattr(node, "name", "")}
            if gives & wanted:
                kept.add(i)
                wanted |= {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    parts = [ast.unparse(body[i]) for i in sorted(kept)]
    head = [part for part in parts if part.startswith(("import ", "from "))]
    return Program(head, [part for part in parts if part not in head], last=f"run_python({record.args[0]})")


def source_of(head: list[str], *paragraphs: str) -> str:
    """Lay out a module: plain imports, other imports, the rest of the head, and then the paragraphs."""
    imports = sorted({line for line in head if line.startswith(("import ", "from "))},
                     key=lambda line: (line[0] == "f", line.replace("_", "").lower()))
    rest = dict.fromkeys(line for line in head if line not in imports)
    return "\n\n".join(filter(None, ["\n".join(imports), *rest, *paragraphs])) + "\n"
