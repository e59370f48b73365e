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
}

strategies, fails = PROBLEMS[sys.argv[1]]
limits = settings(max_examples=int(sys.argv[3]), database=None)
for seed in range(int(sys.argv[2])):
    try:
        found = find(st.tuples(*strategies), lambda args: fails(*args), settings=limits, random=random.Random(seed))
        print(", ".join(map(repr, found)))
    except NoSuchExample:
        print()
