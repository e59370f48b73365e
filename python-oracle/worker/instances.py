"""Finds the classes that a model's structures stand for, and makes valid instances out of drawn fields.

An instance is valid if its class makes it from its fields, and it then reads back as those fields. Few drawn ones are,
so the service `remake` gives a valid one in the place of each that is not:

    drawn                   given                   why
    Fraction(2, 4)          Fraction(1, 2)          that is what the class makes of the fields
    date(2023, 2, 30)       date(2023, 2, 28)       the class refuses them, so they are repaired

A repair starts from the last valid instance, and puts in the drawn fields one at a time. An int that is refused gives
way to one that is near it, or at the edge of the field's range, or within that range. The ranges are learned on the
way. A valid instance is never changed, so none is shut out.

A worker imports this module only for a model that has such a structure.
"""

from __future__ import annotations

from marshal import dumps, loads

import observe
from build import Unbuildable, build, is_same, makers
from protocol import MARSHAL
from resolve import Resolver, Unresolved, hint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Fields = tuple[Any, ...]

# These have forms of their own, which no structure can take the place of.
PLAIN = {*observe.SCALARS, list, tuple, dict, set, frozenset}
# An int that is refused within its range is tried this far from itself. That takes February's 31st to its 28th.
NEIGHBOURS = (1, 2, 3)
# One in this many of the ints beyond their range becomes its edge. A prime keeps that from following the fields' order.
EDGE_PERIOD = 5


class Refused(Exception):
    """A class makes no valid instance of some fields. The message says why."""


class Pyclass:
    """A class as a model sees it, and what has been learned of its valid instances."""

    def __init__(self, text: str, name: str, cls: type, fields: tuple[str, ...]) -> None:
        self.text = text
        self.name = name
        self.cls = cls
        self.fields = fields
        # The fields of the last valid instance, and the least and the greatest int that each field has taken.
        self.last: Fields | None = None
        self.ranges: dict[int, tuple[int, int]] = {}
        # How many ints have been beyond their range.
        self.strays = 0

    def unknown_field(self) -> str:
        """Say which field the class shows no sign of, if there is one."""
        known = dir(self.cls)
        if all(field in known for field in self.fields):
            return ""
        for base in self.cls.__mro__:
            known += getattr(base, "__annotations__", ())
            for method in vars(base).values():
                known += getattr(getattr(method, "__code__", None), "co_names", ())
        return next((lack(self.name, field, known) for field in self.fields if field not in known), "")

    def read_back(self, fields: Fields) -> Fields:
        """Return the fields of the instance that the class makes of some."""
        try:
            instance = makers[self.text](*build(fields))
        except Exception as error:
            raise Refused("making it raises " + ": ".join(observe.describe(error))) from error
        if type(instance) is not self.cls:
            raise Refused(f"making it gives a {observe.class_name(type(instance))}")
        read: Fields = observe.read_fields(instance, self.text, self.fields, 0)[2]
        return read

    def made_of(self, fields: Fields) -> Fields:
        """Return the valid instance that the class makes of some fields."""
        made = self.read_back(fields)
        if not is_same(made, fields) and not is_same(self.read_back(made), made):
            raise Refused("it never reads back as it was made")
        return made

    def repaired(self, fields: Fields) -> Fields:
        """Return a valid instance that has as much of some fields as it can."""
        try:
            made = self.made_of(fields)
        except Refused:
            mixed = self.mixed(fields)
            if mixed is None:
                raise
            made = self.made_of(mixed)
        self.last = made
        for index, field in enumerate(made):
            if type(field) is int:
                self.widen(index, field)
        return made

    def accepts(self, fields: Fields) -> bool:
        """Tell whether the class makes anything of some fields."""
        try:
            makers[self.text](*build(fields))
        except Exception:
            return False
        return True

    def mixed(self, drawn: Fields) -> Fields | None:
        """Return fields that the class accepts, with the drawn ones put in where they can be."""
        fields = self.last or tuple(1 if type(field) is int else field for field in drawn)
        if not self.last and not self.accepts(fields):
            return None
        for index, wanted in enumerate(drawn):
            fields = self.with_field(fields, index, wanted)
        return None if fields == self.last else fields

    def with_field(self, fields: Fields, index: int, wanted: Any) -> Fields:
        """Return accepted fields with one replaced by a wanted value, or else by one like it, or else as they are."""
        def replaced(field: Any) -> Fields:
            return (*fields[:index], field, *fields[index + 1:])

        def accepts(field: Any) -> bool:
            return self.accepts(replaced(field))

        if accepts(wanted):
            return replaced(wanted)
        held = fields[index]
        if type(wanted) is not int or type(held) is not int:
            return fields
        return replaced(next(filter(accepts, self.ints_like(wanted, held, index, accepts)), held))

    def ints_like(self, refused: int, held: int, index: int, accepts: Callable[[int], bool]) -> list[int]:
        """Return what to try in the place of an int that a field refuses, where it accepts the one that it holds."""
        low, high = self.widen(index, held)
        if low <= refused <= high:
            return [refused + (step if held > refused else -step) for step in NEIGHBOURS]
        edge = furthest(accepts, high if refused > high else low, refused)
        low, high = self.widen(index, edge)
        self.strays += 1
        return [edge if self.strays % EDGE_PERIOD == 0 else low + (refused - low) % (high - low + 1)]

    def widen(self, index: int, accepted: int) -> tuple[int, int]:
        """Take an int into a field's range, and return the range."""
        low, high = self.ranges.get(index, (accepted, accepted))
        self.ranges[index] = min(low, accepted), max(high, accepted)
        return self.ranges[index]

    def explain(self, fields: Fields, refusal: Refused) -> str:
        """Say why some fields were refused, with the likeliest mistake first."""
        members = getattr(self.cls, "__members__", None)
        if members and self.fields == ("name",):
            return f"{self.name} has no member {fields[0]}{hint(str(fields[0]), list(members))}"
        return self.unknown_field() or str(refusal)


# Each class by its text.
declared: dict[str, Pyclass] = {}


def lack(name: str, field: str, known: list[str]) -> str:
    """Say that a class lacks a field."""
    return f"{name} has no attribute {field}{hint(field, known)}"


def furthest(accepts: Callable[[int], bool], start: int, refused: int) -> int:
    """Return the last accepted int on the way from start to a refused one, by steps that double and then halve."""
    step = 1 if refused > start else -1

    def can_step() -> bool:
        return abs(step) < abs(refused - start) and accepts(start + step)

    while can_step():
        start += step
        step *= 2
    while abs(step) > 1:
        step //= 2
        if can_step():
            start += step
    return start


def declare(setting: dict[str, Any], resolver: Resolver) -> None:
    """Have the instances of a class made and read by its fields. The setting is as pyclassSetting in Go writes it."""
    name = setting["name"]
    cls = resolver.evaluate(name)
    if not isinstance(cls, type):
        raise Unresolved(f"{name} is a {observe.class_name(type(cls))}, and no class")
    if cls in PLAIN:
        raise Unresolved(f"{name} has a Lean type already")
    if setting["is_raised"] and not issubclass(cls, BaseException):
        raise Unresolved(f"{name} is no exception, so it cannot be raised")
    pyclass = Pyclass(setting["text"], name, cls, setting["fields"])
    # Any other instance may get an attribute that its class shows no sign of. Reading one will tell.
    has_fixed_attributes = not cls.__dictoffset__ and not hasattr(cls, "__getattr__")
    if has_fixed_attributes and pyclass.unknown_field():
        raise Unresolved(pyclass.unknown_field())
    other, _ = observe.pyclasses.setdefault(cls, (pyclass.text, pyclass.fields))
    if other != pyclass.text and setting["is_read"]:
        raise Unresolved(f"the model also has this class as {other}, and one instance cannot be read in two ways")
    makers[pyclass.text] = resolver.evaluate(setting["maker"])
    declared[pyclass.text] = pyclass


def with_short_names(expression: str) -> str:
    """Return an expression in which Fraction stands for fractions.Fraction, unless that name means something else."""
    names = {pyclass.name.rpartition(".")[2]: pyclass.name for pyclass in declared.values()}
    taken = {pyclass.name.partition(".")[0] for pyclass in declared.values()} | set(dir(__import__("builtins")))
    defaults = ", ".join(f"{short}={name}" for short, name in names.items() if short not in taken)
    return f"(lambda {defaults}: {expression})()"


def take_lack() -> dict[str, Any]:
    """Return the fault of a class of which an instance has lacked a field, and forget that."""
    text, field, known = observe.lacks[0]
    observe.lacks.clear()
    return {"fault": lack(declared[text].name, field, known), "pyclass": text}


def remade(data: Any, repairs: bool) -> Any:
    """Return data with a valid instance in the place of each, the inner ones first."""
    cls = type(data)
    if cls is dict:
        return {key: remade(item, repairs) for key, item in data.items()}
    if cls is not list and cls is not tuple:
        return data
    if cls is list or len(data) != 3 or data[0] is not ... or data[1] not in declared:
        return cls([remade(item, repairs) for item in data])
    pyclass = declared[data[1]]
    fields = remade(data[2], repairs)
    try:
        return (..., pyclass.text, pyclass.repaired(fields) if repairs else pyclass.made_of(fields))
    except Refused as refusal:
        raise Unbuildable(pyclass, fields, refusal) from None


def remake(wire: bytes, repairs: bool, explains: bool) -> bytes | str:
    """Return marshalled arguments with their instances made valid. If one cannot be, return a text, which may say why.

    Only a repair learns anything, so the other answers do not depend on the order of the requests.
    """
    try:
        return dumps(remade(loads(wire), repairs), MARSHAL)
    except Unbuildable as error:
        pyclass, fields, refusal = error.args
        return str(pyclass.explain(fields, refusal)) if explains else ""
