"""Arguments that act: objects whose hooks misbehave, and functions that are tables.

For example, hostile("__index__", ["clear"], 3) stands for 3, but clears the call's other arguments when it is first
converted. That finds C code which keeps a pointer into a list while it converts an index.

Reproducers carry a copy of this module, after that of observe.
"""

from __future__ import annotations

import marshal

from observe import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What hooks act on: the arguments of the call, or the object of a sequence.
victims: list[Any] = []
# The call under way, if there is one, for a hook to re-enter.
current_call: list[Callable[[], object]] = []

# Growing by this many items, or a stream by this many bytes, makes a small object move its storage.
GROWTH = 64
STREAM_GROWTH = 100_000
# An object with one of these hooks gives its value. With any other, it is its value, as a subclass.
CONVERSIONS = ("__index__", "__float__", "__bool__", "__buffer__", "__call__")
# What a hook that lies makes of the true answer.
LIES: dict[str, Callable[[Any], Any]] = {
    "__eq__": lambda truth: truth is not True,
    "__lt__": lambda truth: truth is not True,
    "__hash__": lambda _: 0,
    "__len__": lambda truth: truth + 100,
    "__iter__": lambda _: iter([None, 0, "a"]),
    "__index__": lambda truth: truth + 1000 if type(truth) is int else 0,
}


def call(function: Callable[..., Any], *args: Any, on: Any = None) -> Any:
    """Make a call in which hooks act on the other arguments, or on one object."""
    victims[:] = args if on is None else [on]
    current_call[:] = [lambda: function(*args)]
    try:
        return function(*args)
    finally:
        current_call.clear()


def act(action: str, victim: Any) -> None:
    """Clear, grow or close an object, if it has a way to."""
    def has(name: str) -> bool:
        return hasattr(type(victim), name)

    if action == "clear":
        if has("clear"):
            victim.clear()
        elif has("truncate"):
            victim.truncate(0)
        elif has("extend") and has("__delitem__"):
            del victim[:]
    elif action == "grow":
        if has("extend"):
            victim.extend([victim[0]] * GROWTH if len(victim) else [])
        elif isinstance(victim, (dict, set)):
            victim.update(dict.fromkeys(range(1000, 1000 + GROWTH)))
        elif has("write"):
            victim.write("x" * STREAM_GROWTH if hasattr(victim, "encoding") else bytes(STREAM_GROWTH))
    elif action == "close":
        if has("close"):
            victim.close()
        elif has("release"):
            victim.release()


def hostile(hook: str, actions: list[str], value: Any) -> Any:
    """Return an object that stands for a value. Its hook takes the actions when it is first called."""
    description = (..., "<hostile>", (hook, actions, observe(value)))
    converts = hook in CONVERSIONS
    can_subclass = value is not None and type(value) is not bool
    base = type(value) if can_subclass and not converts else object
    pending = list(actions)
    calls = 0

    def method(self: Any, *args: Any) -> Any:
        nonlocal calls
        calls += 1
        while pending:
            action = pending.pop(0)
            if action == "raise":
                raise ZeroDivisionError("from a hook")
            if action == "reenter" and current_call:
                current_call[0]()
            for victim in victims:
                if victim is not self:
                    act(action, victim)
        truth = value if converts else getattr(base, hook)(self, *args)
        # A conversion that lies tells the truth once, as when a length is checked and then used.
        is_first_conversion = converts and calls == 1
        if "lie" in actions and hook in LIES and not is_first_conversion:
            return LIES[hook](truth)
        return memoryview(truth) if hook == "__buffer__" else truth

    # observe knows the class by its module, and shows the description.
    body: dict[str, Any] = {"description": description, "__module__": "hostile", "__hash__": base.__hash__}
    if base is object:
        # The usual hash and repr of an object hold its address, which would make answers vary.
        body.update(__hash__=lambda _: 1, __repr__=lambda _: "hostile")
    if hook:
        body[hook] = method
    cls = type("Hostile", (base,), body)
    return cls() if base is object else cls(value)


def row_of(args: Any, keys: list[bytes]) -> int | None:
    """Return the index of a table's row for some arguments, if it has one."""
    key = marshal.dumps(observe(args), 2)
    return keys.index(key) if key in keys else None


def table(rows: list[tuple[Any, Any]], otherwise: Any) -> Any:
    """Return a function of the rows (arguments, answer). An answer is (False, value), or (True, message) to raise."""
    description = (..., "<function>", observe((rows, otherwise)))
    keys = [marshal.dumps(observe(args), 2) for args, _ in rows]

    def answer(_self: object, *args: Any) -> Any:
        row = row_of(args, keys)
        raises, value = otherwise if row is None else rows[row][1]
        if raises:
            raise ValueError(value)
        return value

    return type("Table", (), {"description": description, "__module__": "hostile", "__call__": answer})()
