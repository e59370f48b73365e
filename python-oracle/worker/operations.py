"""Lists what can be done to an object, as statements with holes for their arguments."""

from __future__ import annotations

from build import HOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OPERATORS = {
    "__len__": "len(obj)", "__bool__": "bool(obj)", "__getitem__": "obj[?]", "__setitem__": "obj[?] = ?",
    "__delitem__": "del obj[?]", "__contains__": "? in obj", "__next__": "next(obj)", "__add__": "obj + ?",
    "__sub__": "obj - ?", "__mul__": "obj * ?", "__or__": "obj | ?", "__and__": "obj & ?", "__xor__": "obj ^ ?",
    "__mod__": "obj % ?", "__eq__": "obj == ?", "__lt__": "obj < ?", "__neg__": "-obj", "__call__": "obj(?)",
    "__iter__": "it = iter(obj)", "__reversed__": "it = reversed(obj)",
}
ON_SLICES = {"__getitem__": "obj[?:?]", "__setitem__": "obj[?:?] = ?", "__delitem__": "del obj[?:?]"}
# These are called by name, as any method is.
SPECIAL = ("__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__", "__copy__", "__enter__")
# Twins differ in these by design, or promise nothing of them.
INTERNAL = ("__init__", "__repr__", "__sizeof__", "__reduce__", "__getstate__", "__setstate__")
# How much of a stream is buffered is left open, so these may differ too.
BUFFERING = ("peek", "read1", "readinto1", "raw", "buffer", "detach")
# A position in a text stream is an opaque number.
POSITIONS = ("tell", "seek", "truncate")
ON_ITERATOR = ("next(it)", "[item for _, item in zip(range(100), it)]")
ON_VIEW = ("bytes(view)", "view[?]", "view[?] = ?", "view.release()", "del view")
# Calling these is safe anywhere, and gives something that stays tied to the object.
KEPT = {"keys": "it = iter(obj.keys())", "values": "it = iter(obj.values())", "items": "it = iter(obj.items())",
        "iter": "it = obj.iter()", "getbuffer": "view = obj.getbuffer()", "__buffer__": "view = memoryview(obj)"}


def operations(obj: Any) -> list[tuple[str, bool]]:
    """Return each statement, and whether twins should agree on it. One that ends in "(" takes any arguments."""
    cls = type(obj)
    names = [name for name in dir(cls) if getattr(cls, name, None) is not getattr(object, name, None)]
    found = [(text, True) for known in (OPERATORS, ON_SLICES, KEPT) for name, text in known.items() if name in names]
    for variable, uses in (("it = ", ON_ITERATOR), ("view = ", ON_VIEW)):
        if any(text.startswith(variable) for text, _ in found):
            found += [(text, True) for text in uses]
    for name in names:
        if name.startswith("_") and name not in SPECIAL + INTERNAL:
            continue
        if not callable(getattr(cls, name)):
            found += [(f"obj.{name}", name not in BUFFERING), (f"obj.{name} = ?", False)]
            continue
        found.append((f"obj.{name}(", name not in INTERNAL + BUFFERING + POSITIONS * hasattr(cls, "encoding")))
    for depth, base in enumerate(cls.__mro__[1:-1], 1):
        owner = base.__name__ if base.__module__ == "builtins" else f"type(obj).__mro__[{depth}]"
        for name, method in vars(base).items():
            is_wanted = not name.startswith("_") or name in OPERATORS or name in SPECIAL
            if is_wanted and callable(method) and getattr(cls, name) is not method:
                found.append((f"{owner}.{name}(obj, ", False))
    return [(text.replace("?", HOLE), shared) for text, shared in found]
