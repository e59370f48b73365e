"""Runs reproducers in this one process, on a callable that does what it is told.

Each line of input is a JSON object: a reproducer, and what its call is to do, written as package value writes values.
Each line of output has the reproducer's exit code, and what it printed.
"""

import ast
import contextlib
import io
import json
import sys
import warnings

order = {}


def error_of(name, message):
    """Return an exception, which can be a warning too, of a class with this full name."""
    module, _, short = name.rpartition(".")
    cls = type(short, (Warning,), {"__module__": module or "builtins"})
    return cls(message.replace(" at 0x...", " at 0x7f0012345678"))


def iterate(items, end):
    yield from items
    raise error_of(*end)


def build(literal):
    """Evaluate a literal. Its sets are filled in the other order than a reproducer's, which must not matter."""
    tree = ast.parse(literal, mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Set):
            node.elts.reverse()
    return eval(compile(tree, "<literal>", "eval"))


def act(*args):
    """Be the callable: fill the lists among the arguments, use up the iterators, warn, and then raise or return."""
    for arg, after in zip(args, order["after"], strict=True):
        if isinstance(arg, list):
            arg[:] = build(after)
        else:
            list(arg)
    for warning in order["warnings"]:
        warnings.warn(error_of(*build(warning)), stacklevel=1)
    if order["exception"]:
        raise error_of(*build(order["exception"]))
    return build(order["value"])


for line in sys.stdin:
    order = json.loads(line)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(order["reproducer"], {})
        except SystemExit as end:
            code = end.code
    print(json.dumps({"code": code, "printed": printed.getvalue()}), flush=True)
