"""Says where the interpreter's classes of character change. run_starts is a service (see protocol.SERVICES)."""

from __future__ import annotations

import json
import sys
import unicodedata
from itertools import groupby

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# Nine code points in ten are unassigned, private or surrogates, and those have no other property to look at.
BLANK_CATEGORIES = frozenset({"Cn", "Co", "Cs"})

# What a model's table may copy, as far as the general category does not settle it.
PROPERTIES: tuple[Callable[[str], object], ...] = (
    str.isdigit,
    str.isnumeric,
    str.isspace,
    str.islower,
    str.isupper,
    str.isidentifier,
    lambda char: ("a" + char).isidentifier(),
    lambda char: ord(char.upper()[0]) - ord(char),
    lambda char: ord(char.lower()[0]) - ord(char),
    unicodedata.combining,
    unicodedata.east_asian_width,
    unicodedata.bidirectional,
    unicodedata.mirrored,
    lambda char: unicodedata.is_normalized("NFKD", char),
)


def run_starts(_: str) -> str:
    """Return the first code point of each run of characters that have the same properties, as JSON."""
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    starts: set[int] = set()
    for start, end in runs(everything, unicodedata.category):
        starts.add(start)
        if unicodedata.category(everything[start]) in BLANK_CATEGORIES:
            continue
        for prop in PROPERTIES:
            starts.update(start + offset for offset, _end in runs(everything[start:end], prop))
    return json.dumps(sorted(starts))


def runs(text: str, prop: Callable[[str], object]) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each run of a text over which a property stays the same."""
    start = 0
    for _, alike in groupby(map(prop, text)):
        end = start + len(list(alike))
        yield start, end
        start = end
