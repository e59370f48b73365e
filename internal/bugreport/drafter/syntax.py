"""Reads, rewrites and lays out Python source."""

from __future__ import annotations

import ast
import builtins
import re
from textwrap import indent

from record import Unfit

# A list of more equal items than this reads better as a product.
MAX_REPEATS = 5


def parse(source: str) -> ast.expr:
    """Parse an expression."""
    return ast.parse(source.strip(), mode="eval").body


def items(node: ast.expr) -> list[ast.expr]:
    """Return the items of a list or tuple display."""
    return node.elts if isinstance(node, (ast.List, ast.Tuple)) else []


def is_expression(statement: str) -> bool:
    """Tell whether a statement has a value."""
    return isinstance(ast.parse(statement).body[-1], ast.Expr)


def is_constant(source: str) -> bool:
    """Tell whether an expression is a literal that nothing can change, or a number that is written as a power."""
    if re.fullmatch(r"-?\d+ ?\*\* ?\d+( [-+] \w+)?", source):
        return True
    try:
        hash(ast.literal_eval(source))
    except (ValueError, TypeError):
        return False
    return True


def is_builtin(name: str) -> bool:
    """Tell whether a name needs no import."""
    return hasattr(builtins, name)


def is_import(line: str) -> bool:
    return line.startswith(("import ", "from "))


def block(head: str, *lines: str) -> str:
    """Return a compound statement."""
    return head + ":\n" + indent("\n".join(lines), "    ")


def catching(statement: str, caught: str, handling: str = "pass") -> str:
    """Return a statement inside try."""
    return block("try", statement) + "\n" + block(f"except {caught}", handling)


def source_of(head: list[str], *paragraphs: str) -> str:
    """Lay out a module: plain imports, other imports, the rest of the head, and then the paragraphs."""
    def place(line: str) -> tuple[bool, str]:
        return line.startswith("from "), line.replace("_", "").lower()

    imports = sorted({line for line in head if is_import(line)}, key=place)
    rest = dict.fromkeys(line for line in head if not is_import(line))
    return "\n\n".join(filter(None, ["\n".join(imports), *rest, *paragraphs])) + "\n"


def imports_for(source: str, modules: list[str]) -> list[str]:
    """Return the imports of those modules that a source names. That of a.b makes one of a needless."""
    named = {ast.unparse(node.value) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)}
    used = named & {*modules, "array", "collections"}
    return sorted(f"import {module}" for module in used if not any(other.startswith(module + ".") for other in used))


class Tidy(ast.NodeTransformer):
    """Puts expressions in the place of names, and shortens a list of one repeated item."""

    def __init__(self, names: dict[str, str]) -> None:
        self.names = names

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return parse(self.names[node.id]) if node.id in self.names else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = ast.unparse(node)
        return parse(self.names[name]) if name in self.names else self.generic_visit(node)

    def visit_List(self, node: ast.List) -> ast.AST:
        is_repeated = len(node.elts) > MAX_REPEATS and len(set(map(ast.dump, node.elts))) == 1
        if is_repeated and isinstance(node.elts[0], ast.Constant):
            return parse(f"[{ast.unparse(node.elts[0])}] * {len(node.elts)}")
        return self.generic_visit(node)


def tidy(source: str, names: dict[str, str] | None = None) -> str:
    """Return a statement after Tidy, with special methods called in the usual way, and in ASCII where it has text."""
    text = ast.unparse(Tidy(names or {}).visit(ast.parse(source)))
    text = re.sub(r"^(\w+)\.__delitem__\(slice\((\d+)\)\)$", r"del \1[:\2]", text)
    text = re.sub(r"^(\w+)\.__(repr|len)__\(\)$", r"\2(\1)", text)
    return text.encode("ascii", "backslashreplace").decode()


class Rebuild(ast.NodeTransformer):
    """Turns what the worker's observe makes of an object back into an expression for that object."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return node.args[0] if ast.unparse(node.func) == "list" else node

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        self.generic_visit(node)
        if len(node.elts) != 3 or ast.unparse(node.elts[0]) != "...":
            return node
        name = str(ast.literal_eval(node.elts[1]))
        held = node.elts[2]
        if name == "<iterator>" and ast.unparse(items(held)[1]) == "None":
            return items(held)[0]
        if name in ("array.array", "complex"):
            return ast.Call(parse(name), items(held), [])
        if name in ("bytearray", "collections.deque"):
            return ast.Call(parse(name), [held], [])
        if "(" in name:
            return instance_of(name, items(held))
        raise Unfit(f"an expected {name} has no literal")


def instance_of(text: str, fields: list[ast.expr]) -> ast.expr:
    """Return an instance as a call of its class with its fields as keywords. Its text is that of a value.Pyclass."""
    name, _, rest = text.partition("(")
    if name == "types.NotImplementedType":
        return parse("NotImplemented")
    names = re.findall(r"\w+", rest.partition(")")[0])
    if rest.endswith(f"lambda name: {name}[name]"):
        return ast.Subscript(parse(name), fields[0])
    return ast.Call(parse(name), [], [ast.keyword(key, field) for key, field in zip(names, fields, strict=True)])


def expression_for(observed: str) -> str:
    """Return the expression for an observed value: bytearray(b'a') for (Ellipsis, 'bytearray', b'a')."""
    spelled = tidy(observed, {"Ellipsis": "...", "nan": "float('nan')", "inf": "float('inf')"})
    return tidy(ast.unparse(Rebuild().visit(parse(spelled))))
