"""Prints the arguments that Hypothesis shrinks a problem of Challenge.lean to, on a line for each seed.

Usage: rival.py PROBLEM SEEDS CASES
"""

import random
import sys
from collections.abc import Callable
from typing import Any

from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample


def sum16(items: list[int]) -> int:
    """Add as 16-bit integers do."""
    return (sum(items) + 32768) % 65536 - 32768


def is_coupled(xs: list[int]) -> bool:
    """Tell whether two items are each other's index."""
    return all(x < len(xs) for x in xs) and any(i != j and xs[j] == i for i, j in enumerate(xs))


def divides_by_literal_zero(term: Any) -> bool:
    """Tell whether a term of the calculator has 0 itself as a divisor."""
    if term[0] == "int":
        return False
    return (term[0] == "div" and term[2] == ("int", 0)) or any(map(divides_by_literal_zero, term[1:]))


def value_of(term: Any) -> int | None:
    """Compute a term of the calculator, unless it divides by zero."""
    if term[0] == "int":
        return int(term[1])
    a, b = map(value_of, term[1:])
    if a is None or b is None:
        return None
    if term[0] == "add":
        return a + b
    return a // b if b else None


def heaps(least: int | None, depth: int) -> st.SearchStrategy[Any]:
    """Draw heaps as the challenge does: no item is below the one above it."""

    def under(x: int) -> st.SearchStrategy[Any]:
        return st.tuples(st.just(x), heaps(x, depth - 1), heaps(x, depth - 1))

    return st.none() | st.integers(min_value=least).flatmap(under) if depth else st.none()


def items_of(heap: Any) -> list[int]:
    """List a heap's items, with each right side before the left."""
    return [heap[0], *items_of(heap[2]), *items_of(heap[1])] if heap else []


def merge(a: Any, b: Any) -> Any:
    """Merge two skew heaps."""
    if not a or not b:
        return a or b
    return (a[0], merge(a[2], b), a[1]) if a[0] <= b[0] else (b[0], merge(b[2], a), b[1])


def sorts_wrongly(heap: Any) -> bool:
    """Tell whether merging only once leaves a heap's items out of order."""
    return bool(heap) and [heap[0], *items_of(merge(heap[1], heap[2]))] != sorted(items_of(heap))


TERMS: st.SearchStrategy[Any] = st.deferred(
    lambda: st.tuples(st.just("int"), st.integers()) | st.tuples(st.sampled_from(["add", "div"]), TERMS, TERMS)
)
INTS = st.lists(st.integers())
SHORTS = st.lists(st.integers(-32768, 32767)).filter(lambda xs: sum16(xs) < 256)
POSITIVE = st.integers(min_value=1)
# Each has its arguments, and says when they are a counterexample.
PROBLEMS: dict[str, tuple[list[st.SearchStrategy[Any]], Callable[..., bool]]] = {
    "reverse": ([INTS], lambda xs: xs != xs[::-1]),
    "bound5": ([SHORTS] * 5, lambda *xss: sum16([sum(xs) for xs in xss]) >= 5 * 256),
    "largeUnionList": ([st.lists(INTS)], lambda xss: len({x for xs in xss for x in xs}) > 4),
    "lengthList": ([st.lists(st.integers(0, 1000), min_size=1, max_size=100)], lambda xs: max(xs) >= 900),
    "differenceNotZero": ([POSITIVE] * 2, lambda a, b: a >= 10 and a == b),
    "differenceNotSmall": ([POSITIVE] * 2, lambda a, b: a >= 10 and 1 <= abs(a - b) <= 4),
    "differenceNotOne": ([POSITIVE] * 2, lambda a, b: a >= 10 and abs(a - b) == 1),
    "coupling": ([st.lists(st.integers(0, 10))], is_coupled),
    "deletion": ([INTS, st.integers()], lambda xs, x: xs.count(x) > 1),
    "distinct": ([INTS], lambda xs: len(set(xs)) >= 3),
    "nestedLists": ([st.lists(INTS)], lambda xss: sum(map(len, xss)) > 10),
    "calculator": ([TERMS], lambda term: not divides_by_literal_zero(term) and value_of(term) is None),
    "binheap": ([heaps(None, 5)], sorts_wrongly),
}

strategies, fails = PROBLEMS[sys.argv[1]]
limits = settings(max_examples=int(sys.argv[3]), database=None)
for seed in range(int(sys.argv[2])):
    try:
        found = find(st.tuples(*strategies), lambda args: fails(*args), settings=limits, random=random.Random(seed))
        print(", ".join(map(repr, found)))
    except NoSuchExample:
        print()
