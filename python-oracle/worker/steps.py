"""Takes the first steps of the iterator that a call returns, and counts what it pulls from the call's arguments.

For example, stepping(itertools.pairwise)(2, iter("ab")) is observed as

    (..., "<steps>", ([("a", "b"), (..., "<raised>", ("StopIteration", ""))], [[0], [2], [3]]))

That is the outcome of each step, and how often each iterator argument had been pulled after the call and after each
step. value/steps.go is the other end.

Reproducers carry a copy of this module, after that of observe.
"""

from __future__ import annotations

from observe import describe, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# The classes of the iterators in an input. A file has __next__ too, and must stay a file.
DRAWN_ITERATORS: tuple[type, ...] = (type(iter([])), type(item for item in ""))


class Counted:
    """An iterator that counts how often it is asked for an item."""

    def __init__(self, source: Iterator[Any]) -> None:
        self.source = source
        self.pulls = 0

    def __iter__(self) -> Counted:
        return self

    def __next__(self) -> Any:
        self.pulls += 1
        return next(self.source)


def with_counted(value: Any, sources: list[Counted]) -> Any:
    """Return an argument with each iterator in it counted, and add those to the sources. A list is changed in place."""
    if type(value) in DRAWN_ITERATORS:
        sources.append(Counted(value))
        return sources[-1]
    if type(value) is tuple:
        return tuple([with_counted(item, sources) for item in value])
    if type(value) is list:
        # The call's changes to a list must show in the list that it was given.
        value[:] = [with_counted(item, sources) for item in value]
    return value


class FirstSteps:
    """The first steps of an iterator. They are taken when it is observed, as any other iterator's items are."""

    # observe knows by this module that an object describes itself.
    __module__ = "hostile"

    def __init__(self, iterator: Iterator[Any], count: int, sources: list[Counted], step: Callable[..., Any]) -> None:
        self.iterator = iterator
        self.count = count
        self.sources = sources
        self.step = step

    @property
    def description(self) -> Any:
        outcomes = []
        pulls = [[source.pulls for source in self.sources]]
        for _ in range(self.count):
            outcomes.append(self.take_step())
            pulls.append([source.pulls for source in self.sources])
        return (..., "<steps>", (outcomes, pulls))

    def take_step(self) -> Any:
        """Return what next gives. The end is an exception like any other, and there may be steps after either."""
        try:
            item = self.step(self.iterator)
        except (MemoryError, RecursionError):
            raise
        except BaseException as error:
            return (..., "<raised>", describe(error))
        return observe(item, 1)


def stepping(function: Callable[..., Any], step: Callable[..., Any] = next) -> Callable[..., Any]:
    """Return a function of a number of steps and then of a call's arguments. step is what takes an item."""

    def call(count: int, *args: Any) -> Any:
        sources: list[Counted] = []
        result = function(*with_counted(args, sources))
        return FirstSteps(result, count, sources, step) if hasattr(type(result), "__next__") else result

    return call
