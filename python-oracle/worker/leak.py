"""Tells an exception that Python code ran into from one that it meant to raise."""

from __future__ import annotations

import sys

ACCIDENTS = (UnboundLocalError, NameError, AssertionError, AttributeError, IndexError)
# Letting the error of a subscript or an attribute through is how these do their job.
DELEGATORS = ("item", "attr", "pop", "get_value", "get_field", "__get__")


def leaked_in(error: BaseException) -> str:
    """Return the standard library's function that ran into an error, or nothing. Reproducers carry a copy."""
    import dis

    frames, traceback = [], error.__traceback__
    while traceback:
        frames.append((traceback.tb_frame, traceback.tb_lasti))
        traceback = traceback.tb_next
    if type(error) not in ACCIDENTS or not frames:
        return ""
    frame, offset = frames[-1]
    code, module = frame.f_code, frame.f_globals.get("__name__", "")
    if module.partition(".")[0] not in sys.stdlib_module_names:
        return ""
    steps = [step for step in dis.get_instructions(code) if step.offset <= offset]
    operation = steps[-1].opname
    if type(error) is AssertionError:
        # An assert statement loads its class without looking up the name.
        meant = any(step.argval == "AssertionError" and step.opname == "LOAD_GLOBAL" for step in steps)
        meant = meant or not any("ASSERTION" in step.opname or "AssertionError" in step.argrepr for step in steps)
    elif operation in ("RAISE_VARARGS", "RERAISE"):
        meant = True
    elif type(error) in (IndexError, AttributeError):
        documented = any(type(error).__name__ in text for text in code.co_consts[:1] if type(text) is str)
        is_call = operation.startswith("CALL") and not str(error).startswith("pop from")
        meant = documented or is_call or any(part in code.co_name for part in DELEGATORS)
    else:
        meant = False
    return "" if meant else f"{module}.{code.co_qualname}"
