"""Works out the fields of a reproducer that writes none, from its names, its output and its record's cause.

The earliest records have such reproducers, and users keep them. This is the only module that reads wording, and what it
reads is stored, so it never needs to follow a change to the templates.
"""

from __future__ import annotations

import ast
import re
from typing import Any

from record import Request, Unfit
from syntax import items

ASPECTS = {"arguments differ": "arguments", "the message of": "message", "warnings differ": "warnings"}


def fields_of(request: Request, kind: str, cause: str, reproducer: str, printed: str) -> dict[str, Any]:
    """Return the fields that a reproducer would have written, given what it has just printed."""
    tree = ast.parse(reproducer)
    aspect = next((aspect for phrase, aspect in ASPECTS.items() if phrase in cause), "result")
    check = check_of(request, kind, aspect, reproducer)
    seen = re.findall(r"^The call (.*)", printed, re.M)
    fields: dict[str, Any] = {
        "check": check,
        "aspect": aspect,
        "at_making": cause.startswith("in the making of"),
        "modules": [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names],
        "calls": calls_in(tree),
    }
    fields |= expected_in(tree, check)
    if "script" in request.stage:
        fields["scripts"] = scripts_in(tree)
    elif not fields["calls"] and "sequence" not in request.stage:
        fields["function"] = request.call or function_in(tree)
    if seen:
        fields["death"] = seen[-1].removeprefix("dies with ") if check == "crash" else ""
        fields["answers"] = answers_in(seen[-1], check, bool(fields["calls"]))
    return fields


def check_of(request: Request, kind: str, aspect: str, reproducer: str) -> str:
    """Return the question that the reproducer asks."""
    if kind not in ("promise", "divergence") or "script" in request.stage:
        return kind
    if "fail_allocations" in request.stage:
        return "states"
    if aspect == "result":
        return "value" if "same(result, expected)" in reproducer else "exception"
    return "argument" if aspect == "arguments" else aspect


def assigned(target: str, scope: ast.AST) -> ast.expr:
    """Return what a part of the reproducer last assigns to a target."""
    assignments = [node for node in ast.walk(scope) if isinstance(node, ast.Assign)]
    found = [node for node in assignments if ast.unparse(node.targets[0]).strip("()") == target]
    if not found:
        raise Unfit(f"its reproducer does not set {target}")
    return max(found, key=lambda node: node.lineno).value


def expected_in(tree: ast.AST, check: str) -> dict[str, Any]:
    """Return the fields that give the right answer."""
    if check == "argument":
        # The line is: after, expected = args[1], [0]
        argument, expected = items(assigned("after, expected", tree))
        index = ast.unparse(argument).removeprefix("args[").removesuffix("]")
        return {"argument": int(index), "expected": ast.unparse(expected)}
    if check == "states":
        return {"expected": ast.unparse(assigned("allowed", tree))}
    if check in ("value", "exception", "message", "warnings"):
        return {"expected": ast.unparse(assigned("expected", tree))}
    return {}


def function_in(scope: ast.AST) -> str:
    """Return the source of what a part of the reproducer calls. A lambda is the first argument of an eval."""
    node = assigned("function", scope)
    return str(ast.literal_eval(node.args[0])) if isinstance(node, ast.Call) else ast.unparse(node)


def calls_in(tree: ast.AST) -> list[dict[str, Any]]:
    """Return the calls of a false statement, which are in the functions call_0, call_1 and so on."""
    checks = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name.startswith("call_")]
    attempts = [part for check in checks for part in check.body if getattr(part, "name", "") == "attempt"]
    return [
        {"function": function_in(attempt), "args": [ast.unparse(arg) for arg in items(assigned("args", attempt))]}
        for attempt in attempts
    ]


def scripts_in(tree: ast.AST) -> list[str]:
    """Return those files of a differential script that are not compressed."""
    files = assigned("files", tree)
    texts = files.values if isinstance(files, ast.Dict) else []
    return [ast.literal_eval(text).decode("latin-1") for text in texts if isinstance(text, ast.Constant)]


def answers_in(seen: str, check: str, has_calls: bool) -> list[dict[str, str]]:
    """Return the answers in what follows "The call". That was cut short, so later ones may be missing."""
    if has_calls:
        return [answer_in(part) for part in seen.split(", and then ")]
    if check == "allocator":
        usual, _, debug = seen.partition("; with the debug allocator it ")
        return [answer_in(debug), answer_in(usual)]
    if check == "twin":
        endings, _, arguments = seen.partition(", and they leave the arguments as ")
        sides = endings.removesuffix(" in Python").split(" in C, and ", 1)
        return [answer_in(side) | {"arguments": arguments} for side in sides]
    return [answer_in(seen)]


def answer_in(phrase: str) -> dict[str, str]:
    """Read a phrase such as "returns None, and leaves args[0] as [1]", or "raises KeyError(0), and warns []"."""
    phrase, *arguments = re.split(r", and leaves (?:args\[\d+\]|the arguments) as ", phrase, maxsplit=1)
    phrase, _, warnings = phrase.partition(", and warns ")
    verb, _, result = phrase.partition(" ")
    raised = result.partition("(")[0] if verb == "raises" else ""
    return {"raised": raised, "result": result, "arguments": "".join(arguments), "warnings": warnings}
