"""Writes out hostile objects, tables and failing iterators as the classes and functions that a person would."""

from __future__ import annotations

import ast
from textwrap import indent
from typing import Any

from record import parse

CONVERSIONS = ("__index__", "__float__", "__bool__", "__buffer__", "__call__")
UNARY = ("__index__", "__float__", "__bool__", "__hash__", "__len__", "__iter__", "__repr__", "__str__")
PARAMETERS = {**dict.fromkeys(UNARY, ""), "__eq__": "other", "__lt__": "other", "__buffer__": "flags"}
LIES = {"__eq__": "{} is not True", "__lt__": "{} is not True", "__hash__": "0", "__len__": "{} + 100",
        "__iter__": "iter([None, 0, 'a'])"}


def block(head: str, *lines: str) -> str:
    """Return a compound statement."""
    return head + ":\n" + indent("\n".join(lines), "    ")


def action_on(action: str, name: str, victim: Any) -> list[str]:
    """Return the statement, if any, that does to a variable what act in the worker's hostile.py does."""
    def has(method: str) -> bool:
        return hasattr(type(victim), method)

    filler = "'x' * 100_000" if hasattr(victim, "encoding") else "bytes(100_000)"
    ways = {
        "clear": [(has("clear"), "{}.clear()"), (has("truncate"), "{}.truncate(0)"),
                  (has("extend") and has("__delitem__"), "del {}[:]")],
        "grow": [(has("extend"), "{0}.extend([{0}[0]] * 64)"),
                 (isinstance(victim, (dict, set)), "{}.update(dict.fromkeys(range(1000, 1064)))"),
                 (has("write"), f"{{}}.write({filler})")],
        "close": [(has("close"), "{}.close()"), (has("release"), "{}.release()")],
    }
    return [text.format(name) for applies, text in ways.get(action, []) if applies][:1]


class Actors(ast.NodeTransformer):
    """Replaces each call of hostile, table or iterate, and gathers the definitions that this needs."""

    def __init__(self, victims: dict[str, Any], once: bool) -> None:
        self.victims, self.once = victims, once
        self.definitions: list[str] = []

    def rewrite(self, statement: str) -> str:
        """Return a statement with no helper in it."""
        start = len(self.definitions)
        statement = ast.unparse(self.visit(ast.parse(statement)))
        self.definitions[start:] = [text.replace("\0", statement) for text in self.definitions[start:]]
        return statement

    def fresh(self, name: str) -> str:
        return name + (str(len(self.definitions) + 1) if self.definitions else "")

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        write = {"hostile": self.hostile, "table": self.table, "iterate": self.iterate}.get(ast.unparse(node.func))
        return parse(write(*node.args)) if write else node  # type: ignore[operator]

    def hostile(self, hook_node: ast.expr, actions_node: ast.expr, value_node: ast.expr) -> str:
        hook, actions, value = ast.literal_eval(hook_node), ast.literal_eval(actions_node), ast.unparse(value_node)
        is_bare = hook in CONVERSIONS or value in ("None", "True", "False")
        base = "" if is_bare else f"({type(eval(value)).__name__})"
        name, parameters = self.fresh("Evil"), PARAMETERS.get(hook, "*args")
        acts = []
        for action in actions:
            acts += {"raise": ["raise ZeroDivisionError"], "reenter": ["\0"]}.get(action, [])
            acts += [line for pair in self.victims.items() for line in action_on(action, *pair)]
        answer = value if hook in CONVERSIONS else f"super().{hook}({parameters})"
        if is_bare and hook == "__eq__":
            answer = "NotImplemented"
        if "lie" in actions and hook in LIES:
            answer = LIES[hook].format(answer)
        members = []
        if acts and (self.once or "reenter" in actions):
            members, acts = ["armed = True"], [block(f"if {name}.armed", f"{name}.armed = False", *acts)]
        if "lie" in actions and hook == "__index__":
            members.append(f"answers = iter([{value}])")
            answer = f"next(self.answers, {value} + 1000)"
        if not (acts and acts[-1].startswith("raise")):
            acts.append(f"return memoryview({answer})" if hook == "__buffer__" else f"return {answer}")
        if hook:
            members.append(block(f"def {hook}({', '.join(filter(None, ['self', parameters]))})", *acts))
        if hook == "__eq__":
            members.append(block("def __hash__(self)", "return 1" if is_bare else "return super().__hash__()"))
        self.definitions.append(block(f"class {name}{base}", *members or ["pass"]))
        return f"{name}({'' if is_bare else value})"

    def table(self, rows: ast.expr, otherwise: ast.expr) -> str:
        def answer(node: ast.expr) -> str:
            raises, value = map(ast.unparse, items(node))
            return f"raise ValueError({value})" if raises == "True" else f"return {value}"

        name = self.fresh("func")
        cases = [block(f"if args == {ast.unparse(items(row)[0])}", answer(items(row)[1])) for row in items(rows)]
        self.definitions.append(block(f"def {name}(*args)", *cases, answer(otherwise)))
        return name

    def iterate(self, given: ast.expr, end: ast.expr) -> str:
        name, (cls, message) = self.fresh("gen"), ast.literal_eval(end)
        self.definitions.append(block(f"def {name}()", f"yield from {ast.unparse(given)}", f"raise {cls}({message!a})"))
        return name + "()"


def items(node: ast.expr) -> list[ast.expr]:
    """Return the items of a list or tuple display."""
    return node.elts if isinstance(node, (ast.List, ast.Tuple)) else []
