"""Turns a call or a call sequence into plain statements.

The call of `lambda xs, n: (xs.append(n), xs)[1]` on [] and 3 becomes the steps `xs = []` and `xs.append(3)`, and the
last statement `xs`.
"""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from record import Record
from syntax import is_constant, is_expression, items, parse, tidy

BUILTIN_METHOD = re.compile(r"(list|dict|set|str|bytes|bytearray|array\.array)\.[a-z]\w*")
# These take no instance.
STATIC_METHOD = re.compile(r"\.(from|maketrans)")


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

    @property
    def statements(self) -> list[str]:
        return [*self.steps, self.last]


def has_hostile(sources: list[str]) -> bool:
    """Tell whether any of these sources makes a hostile object."""
    return any("hostile(" in source for source in sources)


def is_plain_lambda(node: ast.Lambda, count: int) -> bool:
    """Tell whether a lambda has this many parameters, and none of another kind, such as *args."""
    parameters = node.args
    others = [*parameters.posonlyargs, *parameters.kwonlyargs, parameters.vararg, parameters.kwarg]
    return len(parameters.args) == count and not any(others)


def body_of(function: str, args: list[str], first: str) -> tuple[list[str], ast.expr]:
    """Return a name for each argument, and an expression in those names that does what the call does."""
    node = parse(function)
    if isinstance(node, ast.Lambda) and is_plain_lambda(node, len(args)):
        return [parameter.arg for parameter in node.args.args], node.body
    parameters = [f"arg{i + 1}" if i else first for i in range(len(args))]
    if function.endswith(".__get__") and len(args) == 1:
        return parameters, parse(f"{first}.{function.split('.')[-2]}")  # That is how a property is read.
    is_method = BUILTIN_METHOD.fullmatch(function) and not STATIC_METHOD.search(function)
    if is_method and args and not args[0].startswith("hostile("):
        # A method of a built-in class reads better on its object.
        method = function.rpartition(".")[2]
        return parameters, parse(f"{first}.{method}({', '.join(parameters[1:])})")
    return parameters, ast.Call(node, [parse(parameter) for parameter in parameters], [])


def statements_in(body: ast.expr) -> list[ast.expr]:
    """Return a and b for (a, b)[1], which is how a lambda runs two statements. Any other body is one statement."""
    if not isinstance(body, ast.Subscript):
        return [body]
    parts = items(body.value)
    takes_last = ast.unparse(body.slice) in ("-1", str(len(parts) - 1))
    return parts if parts and takes_last else [body]


def from_call(function: str, args: list[str], named: bool, first: str = "obj") -> Program:
    """Return a call, with its lambda inlined. If named, each argument that can change is a variable."""
    parameters, body = body_of(function, args, first)
    uses = [node.id for node in ast.walk(body) if isinstance(node, ast.Name)]
    program = Program()
    inlined = {}
    for i, (parameter, arg) in enumerate(zip(parameters, args, strict=True)):
        is_callback = arg.startswith(("hostile(", "table("))
        needs_name = uses.count(parameter) > 1 or (named and not is_callback)
        if needs_name and not is_constant(arg) and arg != "obj":
            program.steps.append(f"{parameter} = {arg}")
            program.variables[i] = parameter
        else:
            inlined[parameter] = arg
    program.steps += [tidy(ast.unparse(statement), inlined) for statement in statements_in(body)]
    program.last = program.steps.pop()
    return program


def from_record(record: Record) -> Program:
    """Return the statements of a record's input."""
    if record.is_sequence:
        return from_sequence(record)
    args = record.request.args
    named = record.aspect == "arguments" or record.fails_allocations or has_hostile(args)
    # On a terminal, the first argument is what is typed.
    return from_call(record.function, args[1:] if record.is_on_terminal else args, named)


def from_sequence(record: Record) -> Program:
    """Return the statements of a call sequence, from the one that makes its object on."""
    request = record.request
    # With no model, the target's name is an expression for the object.
    making = Program(last=request.name)
    if request.model:
        making = from_call(request.call or request.name, request.args, named=False)
    program = Program(steps=[*making.steps, f"obj = {making.last.strip()}"], variables={0: "obj"})
    statements = [] if record.at_making else request.statements
    for number, statement in enumerate(statements, 1):
        add_statement(program, statement, named=number == len(statements) and record.aspect == "arguments")
    program.last = program.steps.pop()
    return program


def add_statement(program: Program, statement: str, named: bool) -> None:
    """Add a statement of a sequence to the steps, with its lambda inlined. If named, its arguments are variables."""
    call = parse(statement) if is_expression(statement) else None
    if not isinstance(call, ast.Call) or call.keywords or not (named or isinstance(call.func, ast.Lambda)):
        program.steps.append(statement)
        return
    args = [ast.unparse(arg) for arg in call.args]
    part = from_call(ast.unparse(call.func), args, named, first="arg1")
    program.steps += part.statements
    if named:
        # Position 0 is the object's, whether or not it is among the arguments.
        shift = 0 if args[:1] == ["obj"] else 1
        program.variables |= {i + shift: name for i, name in part.variables.items()}
