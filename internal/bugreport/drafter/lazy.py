"""Writes the call of a lazy model as the loop that takes an iterator's first steps, and counts its pulls.

Two steps of itertools.pairwise(iter([0])) become first_steps(2, itertools.pairwise(Counted(iter([0])))). That gives the
pulls after the call, and then each step's outcome and the pulls after it: [[0], 'StopIteration()', [2], ...].
"""

from __future__ import annotations

import ast
from dataclasses import replace

from program import Program
from record import Record, Unfit
from syntax import expression_for, items, parse

COUNTED = """\
class Counted:
    def __init__(self, source):
        self.source, self.pulls = source, 0
        sources.append(self)
    def __iter__(self):
        return self
    def __next__(self):
        self.pulls += 1
        return next(self.source)

sources = []"""

# Both blanks are empty where no argument is an iterator.
FIRST_STEPS = """\
def first_steps(count, iterator):
    steps = [{pulls}]
    for _ in range(count):
        try:
            steps.append(next(iterator))
        except Exception as exc:
            steps.append(f'{{type(exc).__name__}}({{exc}})'){after_step}
    return steps"""
PULLS = "[source.pulls for source in sources]"


class Counting(ast.NodeTransformer):
    """Puts Counted around each iterator in an argument."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) in ("iter", "iterate"):
            return ast.Call(parse("Counted"), [node], [])
        return node


def counted(args: list[str]) -> list[str]:
    """Return a call's arguments without its number of steps, and with each iterator counted."""
    return [ast.unparse(Counting().visit(parse(arg))) for arg in args[1:]]


def take_steps(program: Program, count: str) -> Program:
    """Have a complete program take some steps of the iterator that its last statement gives."""
    has_sources = any("Counted(" in statement for statement in program.statements)
    if has_sources:
        helpers = [COUNTED, FIRST_STEPS.format(pulls=PULLS, after_step=f"\n        steps.append({PULLS})")]
    else:
        helpers = [FIRST_STEPS.format(pulls="", after_step="")]
    return replace(program, definitions=[*program.definitions, *helpers], last=f"first_steps({count}, {program.last})")


def as_list(observed: str) -> str:
    """Return the list that first_steps gives, for the steps as a reproducer has observed them. Any other text stays."""
    if not observed.startswith("(Ellipsis, '<steps>'"):
        return observed
    outcomes, pulls = map(items, items(items(parse(observed))[2]))
    has_sources = bool(items(pulls[0]))
    steps = [ast.unparse(pulls[0])] if has_sources else []
    for outcome, after in zip(outcomes, pulls[1:], strict=True):
        steps.append(outcome_of(outcome))
        if has_sources:
            steps.append(ast.unparse(after))
    return f"[{', '.join(steps)}]"


def outcome_of(observed: ast.expr) -> str:
    """Return what first_steps has for the outcome of one step."""
    if not ast.unparse(observed).startswith("(Ellipsis, '<raised>'"):
        return expression_for(ast.unparse(observed))
    cls, message = ast.literal_eval(items(observed)[2])
    if message is None:
        raise Unfit("the model leaves the message of a step unchecked")
    return ascii(f"{cls.rpartition('.')[2]}({message})")


def in_lists(record: Record) -> Record:
    """Return a record whose answers, and whose right answer, are as first_steps gives them."""
    answers = [replace(answer, result=as_list(answer.result)) for answer in record.answers]
    return replace(record, answers=answers, expected=as_list(record.expected))
