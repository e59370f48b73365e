"""Writes out hostile objects, tables and failing iterators as the classes and functions that a person would.

With obj as a list, hostile('__index__', ['clear'], 0) becomes Evil(), after this definition:

    class Evil:
        def __index__(self):
            obj.clear()
            return 0
"""

from __future__ import annotations

import ast
from typing import Any

from syntax import block, items, parse

# An object with one of these hooks stands for its value by converting to it, and not by being of its class.
CONVERSIONS = ("__index__", "__float__", "__bool__", "__buffer__", "__call__")
UNARY = ("__index__", "__float__", "__bool__", "__hash__", "__len__", "__iter__", "__repr__", "__str__")
PARAMETERS = {**dict.fromkeys(UNARY, ""), "__eq__": "other", "__lt__": "other", "__buffer__": "flags"}
# What each hook answers when it lies, given its true answer.
LIES = {
    "__eq__": "{} is not True",
    "__lt__": "{} is not True",
    "__hash__": "0",
    "__len__": "{} + 100",
    "__iter__": "iter([None, 0, 'a'])",
}
# This stands for the statement that a hook runs again, until that has been rewritten.
SAME_STATEMENT = "\0"


def action_on(action: str, name: str, victim: Any) -> str:
    """Return the statement, if any, that does to a variable what act in the worker's hostile.py does."""
    def has(method: str) -> bool:
        return hasattr(type(victim), method)

    match action:
        case "clear" if has("clear"):
            return f"{name}.clear()"
        case "clear" if has("truncate"):
            return f"{name}.truncate(0)"
        case "clear" if has("extend") and has("__delitem__"):
            return f"del {name}[:]"
        case "grow" if has("extend"):
            return f"{name}.extend([{name}[0]] * 64)"
        case "grow" if isinstance(victim, (dict, set)):
            return f"{name}.update(dict.fromkeys(range(1000, 1064)))"
        case "grow" if has("write"):
            filler = "'x' * 100_000" if hasattr(victim, "encoding") else "bytes(100_000)"
            return f"{name}.write({filler})"
        case "close" if has("close"):
            return f"{name}.close()"
        case "close" if has("release"):
            return f"{name}.release()"
    return ""


def hook_answer(hook: str, value: str, is_bare: bool, lies: bool) -> str:
    """Return the expression that a hook returns. A bare class is one with no base."""
    if hook == "__index__" and lies:
        return f"next(self.answers, {value} + 1000)"
    if hook == "__buffer__":
        return f"memoryview({value})"
    if hook in CONVERSIONS:
        answer = value
    elif hook == "__eq__" and is_bare:
        answer = "NotImplemented"
    else:
        answer = f"super().{hook}({PARAMETERS.get(hook, '*args')})"
    return LIES[hook].format(answer) if lies and hook in LIES else answer


class Callbacks(ast.NodeTransformer):
    """Replaces each call of hostile, table or iterate, and gathers the definitions that this needs."""

    def __init__(self, victims: dict[str, Any], once: bool) -> None:
        # The objects that hooks act on, by the names of their variables. If once, a hook acts only at its first call.
        self.victims = victims
        self.once = once
        self.definitions: list[str] = []

    def rewrite(self, statement: str) -> str:
        """Return a statement with no helper in it."""
        start = len(self.definitions)
        statement = ast.unparse(self.visit(ast.parse(statement)))
        self.definitions[start:] = [text.replace(SAME_STATEMENT, statement) for text in self.definitions[start:]]
        return statement

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match ast.unparse(node.func):
            case "hostile":
                hook, actions, value = node.args
                return parse(self.hostile(ast.literal_eval(hook), ast.literal_eval(actions), ast.unparse(value)))
            case "table":
                return parse(self.table(*node.args))
            case "iterate":
                return parse(self.iterate(*node.args))
        return node

    def fresh(self, name: str) -> str:
        """Return a name for the next definition."""
        return name + (str(len(self.definitions) + 1) if self.definitions else "")

    def statements_for(self, actions: list[str]) -> list[str]:
        """Return what a hook does before it answers."""
        statements = []
        for action in actions:
            if action == "raise":
                statements.append("raise ZeroDivisionError")
            elif action == "reenter":
                statements.append(SAME_STATEMENT)
            else:
                statements += [action_on(action, name, victim) for name, victim in self.victims.items()]
        return [statement for statement in statements if statement]

    def hostile(self, hook: str, actions: list[str], value: str) -> str:
        """Define the class of a hostile object, and return the expression that makes one."""
        name = self.fresh("Evil")
        is_bare = hook in CONVERSIONS or value in ("None", "True", "False")
        lies = "lie" in actions
        members = []

        body = self.statements_for(actions)
        if body and (self.once or "reenter" in actions):
            members.append("armed = True")
            body = [block(f"if {name}.armed", f"{name}.armed = False", *body)]
        if not (body and body[-1].startswith("raise")):
            body.append("return " + hook_answer(hook, value, is_bare, lies))

        if lies and hook == "__index__":
            members.append(f"answers = iter([{value}])")
        if hook:
            parameters = ", ".join(filter(None, ["self", PARAMETERS.get(hook, "*args")]))
            members.append(block(f"def {hook}({parameters})", *body))
        if hook == "__eq__":
            members.append(block("def __hash__(self)", "return 1" if is_bare else "return super().__hash__()"))
        base = "" if is_bare else f"({type(eval(value)).__name__})"
        self.definitions.append(block(f"class {name}{base}", *members or ["pass"]))
        return f"{name}({'' if is_bare else value})"

    def table(self, rows: ast.expr, otherwise: ast.expr) -> str:
        """Define a function that answers from a table, and return its name."""
        def answering(answer: ast.expr) -> str:
            raises, value = map(ast.unparse, items(answer))
            return f"raise ValueError({value})" if raises == "True" else f"return {value}"

        name = self.fresh("func")
        cases = []
        for args, answer in map(items, items(rows)):
            cases.append(block(f"if args == {ast.unparse(args)}", answering(answer)))
        self.definitions.append(block(f"def {name}(*args)", *cases, answering(otherwise)))
        return name

    def iterate(self, given: ast.expr, end: ast.expr) -> str:
        """Define a generator that ends in an exception, and return the expression that starts it."""
        name = self.fresh("gen")
        cls, message = ast.literal_eval(end)
        self.definitions.append(block(f"def {name}()", f"yield from {ast.unparse(given)}", f"raise {cls}({message!a})"))
        return name + "()"
