"""What a record says of its fault: its origin, and what only its generated reproducer holds."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any


class Unfit(Exception):
    """No short code shows the fault. The message says why."""


def parse(source: str) -> ast.expr:
    """Parse an expression."""
    return ast.parse(source.strip(), mode="eval").body


@dataclass
class Record:
    """The request that draft.go writes."""

    kind: str
    name: str
    model: str
    cause: str
    call: str
    stage: dict[str, Any]
    args: list[str]
    statements: list[str]
    reproducer: str
    # What the reproducer has just printed on this interpreter, and the others on which it holds.
    seen: str
    others: list[str]

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.reproducer)

    @property
    def aspect(self) -> str:
        """The part of the outcome that is wrong."""
        marks = {"arguments differ": "arguments", "the message of": "message", "warnings differ": "warnings"}
        return next((aspect for mark, aspect in marks.items() if mark in self.cause), "result")

    @property
    def is_compared(self) -> bool:
        """Whether the reproducer holds the right answer."""
        return self.kind in ("promise", "divergence")

    def assigned(self, target: str, scope: ast.AST | None = None) -> ast.expr:
        """Return what the reproducer last assigns to a target."""
        found = [node for node in ast.walk(scope or self.tree)
                 if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).strip("()") == target]
        if not found:
            raise Unfit(f"its reproducer does not set {target}")
        return max(found, key=lambda node: node.lineno).value

    def functions(self, prefix: str) -> list[ast.FunctionDef]:
        """Return the reproducer's functions whose names start so."""
        return [n for n in ast.walk(self.tree) if isinstance(n, ast.FunctionDef) and n.name.startswith(prefix)]

    def callable_in(self, scope: ast.AST) -> str:
        """Return the source of what a part of the reproducer calls."""
        node = self.assigned("function", scope)
        return str(ast.literal_eval(node.args[0])) if isinstance(node, ast.Call) else ast.unparse(node)

    def modules(self) -> list[str]:
        """Return the modules that the reproducer imports, those inside a package first."""
        names = {alias.name for node in ast.walk(self.tree) if isinstance(node, ast.Import) for alias in node.names}
        return sorted(names, key=lambda name: (-name.count("."), name))


def expression_for(node: ast.expr) -> str:
    """Return the expression for a value that a reproducer holds as the worker observes it."""
    class Rebuild(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            self.generic_visit(node)
            return node.args[0] if ast.unparse(node.func) == "list" else node

        def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
            self.generic_visit(node)
            match node.elts:
                case [ast.Constant(mark), ast.Constant(name), held] if mark is ...:
                    parts = held.elts if isinstance(held, ast.Tuple) else []
                    if name == "<iterator>" and ast.unparse(parts[1]) == "None":
                        return parts[0]
                    if name in ("array.array", "complex"):
                        return ast.Call(parse(str(name)), parts, [])
                    if name in ("bytearray", "collections.deque"):
                        return ast.Call(parse(str(name)), [held], [])
                    raise Unfit(f"an expected {name!s} has no literal")
            return node

    return ast.unparse(Rebuild().visit(parse(ast.unparse(node))))
