"""Fails each allocation of a call in turn. Reproducers carry a copy of this module, after that of observe."""

from __future__ import annotations

from observe import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MOST_ALLOCATIONS = 200
# A call may get over a failure, so it has made all its allocations only after this many in a row did nothing.
QUIET = 6


def fail_each_allocation(prepare: Callable[[], tuple[Callable[..., Any], Any, Any]]) -> list[Any]:
    """Return each state that a MemoryError left a subject in. prepare gives a function, its arguments and that."""
    testcapi = __import__("_testcapi")
    fail, restore = testcapi.set_nomemory, testcapi.remove_mem_hooks
    states: dict[str, Any] = {}
    quiet = -1
    # The first call fails nothing, and gets imports and caches out of the way.
    for number in (1 << 30, *range(MOST_ALLOCATIONS)):
        function, args, subject = prepare()
        try:
            fail(number, number + 1)
            try:
                function(*args)
            finally:
                restore()
        except MemoryError:
            state, quiet = observe(subject), -1
            states[str(__import__("marshal").dumps(state, 2))] = state
        except SystemError:
            raise
        except Exception:  # It is the call's usual end.
            pass
        if (quiet := quiet + 1) == QUIET:
            break
    return list(states.values())
