"""Tells an exception that Python code ran into from one that it meant to raise.

An IndexError from `raise IndexError(...)` is meant, and one from `parts[1]` most likely is not. The instruction at
which the traceback ends tells them apart. Reproducers carry a copy of this module.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# The exceptions that mostly come of a mistake in the code that raises them.
ACCIDENTS = (UnboundLocalError, NameError, AssertionError, AttributeError, IndexError)
# Letting the error of a subscript or an attribute through is how these do their job.
DELEGATORS = ("item", "attr", "pop", "get_value", "get_field", "__get__")


def leaked_in(error: BaseException) -> str:
    """Return the standard library's function that ran into an error, or "". The text is hashed into findings' ids."""
    traceback = error.__traceback__
    if type(error) not in ACCIDENTS or not traceback:
        return ""
    while traceback.tb_next:
        traceback = traceback.tb_next
    code = traceback.tb_frame.f_code
    module = traceback.tb_frame.f_globals.get("__name__", "")
    if module.partition(".")[0] not in sys.stdlib_module_names or is_meant(error, code, traceback.tb_lasti):
        return ""
    return f"{module}.{code.co_qualname}"


def is_meant(error: BaseException, code: CodeType, offset: int) -> bool:
    """Tell whether code meant to raise an error at the instruction with this offset."""
    import dis

    steps = [step for step in dis.get_instructions(code) if step.offset <= offset]
    operation = steps[-1].opname
    if type(error) is AssertionError:
        # An assert statement loads its class without looking up the name.
        names_class = any(step.argval == "AssertionError" and step.opname == "LOAD_GLOBAL" for step in steps)
        has_assert = any("ASSERTION" in step.opname or "AssertionError" in step.argrepr for step in steps)
        return names_class or not has_assert
    if operation in ("RAISE_VARARGS", "RERAISE"):
        return True
    if type(error) not in (IndexError, AttributeError):
        return False
    # The first constant is the docstring, if there is one.
    is_documented = any(type(error).__name__ in text for text in code.co_consts[:1] if type(text) is str)
    # C code raises on purpose, but a pop from an empty list is as much a mistake as a subscript.
    is_from_c = operation.startswith("CALL") and not str(error).startswith("pop from")
    return is_documented or is_from_c or any(part in code.co_name for part in DELEGATORS)
