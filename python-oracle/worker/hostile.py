"""Arguments that act: objects whose hooks misbehave, and functions that are tables.

Reproducers carry a copy of this module, after that of observe.
"""

from __future__ import annotations

import marshal

from observe import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What hooks act on: the arguments of the call, or the object of a sequence. And the call, to re-enter it.
victims: list[Any] = []
again: list[Callable[[], object]] = []

GROWTH = 64
# An object with one of these hooks gives its value. With any other, it is its value, as a subclass.
CONVERSIONS = ("__index__", "__float__", "__bool__", "__buffer__", "__call__")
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
    again[:] = [lambda: function(*args)]
    try:
        return function(*args)
    finally:
        again.clear()


def act(action: str, victim: Any) -> None:
    """Clear, grow or close an object, if it has a way to."""
    def first(*names: str) -> Any:
        return next((getattr(victim, name) for name in names if hasattr(type(victim), name)), None)

    if action == "clear" and (clear := first("clear")):
        clear()
    elif action == "clear" and (truncate := first("truncate")):
        truncate(0)
    elif action == "clear" and first("extend") and first("__delitem__"):
        del victim[:]
    elif action == "grow" and (extend := first("extend")):
        extend([victim[0]] * GROWTH if len(victim) else [])
    elif action == "grow" and isinstance(victim, (dict, set)):
        victim.update(dict.fromkeys(range(1000, 1000 + GROWTH)))
    elif action == "grow" and (write := first("write")):
        write("x" * 100_000 if hasattr(victim, "encoding") else bytes(100_000))
    elif action == "close" and (close := first("close", "release")):
        close()


def hostile(hook: str, actions: list[str], value: Any) -> Any:
    """Return an object that stands for a value. Its hook takes the actions when it is first called."""
    description, pending, calls = (..., "<hostile>", (hook, actions, observe(value))), list(actions), [0]
    base = object if hook in CONVERSIONS or value is None or type(value) is bool else type(value)

    def method(self: Any, *args: Any) -> Any:
        calls[0] += 1
        while pending:
            action = pending.pop(0)
            if action == "raise":
                raise ZeroDivisionError("from a hook")
            if action == "reenter" and again:
                again[0]()
            for victim in victims:
                if victim is not self:
                    act(action, victim)
        truth = value if hook in CONVERSIONS else getattr(base, hook)(self, *args)
        # A conversion that lies tells the truth once, as when a length is checked and then used.
        if "lie" in actions and hook in LIES and (calls[0] > 1 or hook not in CONVERSIONS):
            return LIES[hook](truth)
        return memoryview(truth) if hook == "__buffer__" else truth

    # The usual hash and repr of an object hold its address, which would make answers vary.
    body: dict[str, Any] = {"description": description, "__module__": "hostile", "__hash__": base.__hash__}
    if base is object:
        body.update(__hash__=lambda _: 1, __repr__=lambda _: "hostile")
    if hook:
        body[hook] = method
    cls = type("Hostile", (base,), body)
    return cls() if base is object else cls(value)


def table(rows: list[tuple[Any, Any]], otherwise: Any) -> Any:
    """Return a function of the rows (arguments, answer). An answer is (False, value), or (True, message) to raise."""
    description = (..., "<function>", observe((rows, otherwise)))
    keys = [marshal.dumps(observe(args), 2) for args, _ in rows]

    def answer(_self: object, *args: Any) -> Any:
        key = marshal.dumps(observe(args), 2)
        raises, value = rows[keys.index(key)][1] if key in keys else otherwise
        if raises:
            raise ValueError(value)
        return value

    return type("Table", (), {"description": description, "__module__": "hostile", "__call__": answer})()
