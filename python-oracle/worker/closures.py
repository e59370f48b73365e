"""Finds the lines of a closure that no call can reach, because of a flag that the closure holds.

Many callables may share one closure's code. Fraction.__add__ and Fraction.__mod__ are both this function:

    elif handle_complex and isinstance(b, complex):
        return fallback_operator(float(a), b)

The second holds handle_complex=False, so the return is no part of it. To find such lines, the jumps of the bytecode are
followed twice: once both ways at every test, and once only the way that each flag decides.

A flag is a parameter of the enclosing function that holds True, False or None, and that nothing in its file assigns.
Only a test of the bare flag is decided. In any doubt a line stays, since leaving it out would hide a gap.
"""

from __future__ import annotations

import dis

from lines import codes_in
from places import source_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# After one of these, the next instruction does not run.
ENDS = frozenset({
    "RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE",
    "JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"})
JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
# The truth at which each test jumps.
JUMPS_IF = {"POP_JUMP_IF_FALSE": False, "POP_JUMP_IF_TRUE": True}


def ruled_out(function: Any) -> set[int]:
    """Return the lines of a closure that its flags keep every call from."""
    code = function.__code__
    flags = flags_of(function)
    return reachable(code, {}) - reachable(code, flags) if flags else set()


def flags_of(function: Any) -> dict[str, bool]:
    """Return the truth of each flag that a closure holds."""
    flags = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__, strict=True):
        try:
            held = cell.cell_contents
        except ValueError:
            continue  # That variable was never set.
        if held is None or type(held) is bool:
            flags[name] = bool(held)
    path = function.__code__.co_filename
    # The guard refuses to read a file that is neither CPython's nor one of the user's modules.
    if not flags or not source_path(path):
        return {}
    try:
        assigned = assigned_in(path)
    except (OSError, SyntaxError, ValueError):
        return {}
    return {name: truth for name, truth in flags.items() if name not in assigned}


def assigned_in(path: str) -> set[str]:
    """Return the names of the variables that closures share and that some code in a file assigns."""
    with open(path, "rb") as file:
        codes = [compile(file.read(), path, "exec", dont_inherit=True)]
    names = set()
    for code in codes:
        codes += codes_in(code)
        if code.co_cellvars or code.co_freevars:
            names |= {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_DEREF"}
    return names


def reachable(code: CodeType, flags: dict[str, bool]) -> set[int]:
    """Return the lines that can run, given some flags. Every handler of an exception is taken to."""
    steps = list(dis.get_instructions(code))
    index_at = {step.offset: index for index, step in enumerate(steps)}
    handlers = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
    pending = [0, *(index_at[handler.target] for handler in handlers)]
    seen = set()
    while pending:
        index = pending.pop()
        if index in seen or index == len(steps):
            continue
        seen.add(index)
        step = steps[index]
        jumps = is_taken(steps, index, flags)
        if step.opcode in JUMPS and jumps is not False:
            pending.append(index_at[step.argval])
        if step.opname not in ENDS and jumps is not True:
            pending.append(index + 1)
    positions = (steps[index].positions for index in seen)
    return {position.lineno for position in positions if position and position.lineno}


def is_taken(steps: list[dis.Instruction], index: int, flags: dict[str, bool]) -> bool | None:
    """Tell whether an instruction jumps, if it tests a flag. For any other the answer is None."""
    test = steps[index]
    if test.opname not in JUMPS_IF:
        return None
    load = index - 2 if steps[index - 1].opname == "TO_BOOL" else index - 1
    # In `if (a if b else flag):` another value may arrive at the test by a jump.
    if any(step.is_jump_target for step in steps[load + 1 : index + 1]):
        return None
    if steps[load].opname != "LOAD_DEREF" or steps[load].argval not in flags:
        return None
    return flags[steps[load].argval] == JUMPS_IF[test.opname]
