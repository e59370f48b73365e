"""Fails each allocation of a call in turn. Reproducers carry a copy of this module, after that of observe."""

from __future__ import annotations

from observe import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Each allocation costs a whole call, so only the first of them are failed.
MOST_ALLOCATIONS = 200
# A call may get over a failure, so it has made all its allocations only after this many in a row did nothing.
MOST_HARMLESS = 6
NO_ALLOCATION = 1 << 30


def fail_each_allocation(prepare: Callable[[], tuple[Callable[..., Any], Any, Any]]) -> list[Any]:
    """Return each state that a MemoryError left a subject in. prepare gives a function, its arguments and that."""
    testcapi = __import__("_testcapi")
    # Nothing but the call may allocate between these two.
    fail = testcapi.set_nomemory
    restore = testcapi.remove_mem_hooks
    states: dict[bytes, Any] = {}
    last_harmful = -1
    # The first call fails nothing, and gets imports and caches out of the way.
    for number in (NO_ALLOCATION, *range(MOST_ALLOCATIONS)):
        function, args, subject = prepare()
        try:
            fail(number, number + 1)
            try:
                function(*args)
            finally:
                restore()
        except MemoryError:
            state = observe(subject)
            states[__import__("marshal").dumps(state, 2)] = state
            last_harmful = number
        except SystemError:
            raise
        except Exception:  # It is the call's usual end.
            pass
        if number - last_harmful == MOST_HARMLESS:
            break
    return list(states.values())
