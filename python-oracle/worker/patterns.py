"""Makes texts that a regular expression matches, or nearly does, for the dictionary.

For r"&#(x[0-9a-f]+|\\d+);" they are "&#x0;", "&#99;" and so on, and the literal runs "&#", "x" and ";". Assertions and
references are left out, so a text may fail to match. It is still a good start for mutation.
"""

from __future__ import annotations

import re
import warnings
from re import _parser  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each sample takes other alternatives, characters and counts than the last.
SAMPLES = 12
MAX_REPEATS = 8
MAX_TEXT = 100
CATEGORIES = {"CATEGORY_DIGIT": "091", "CATEGORY_SPACE": " \t\n", "CATEGORY_NOT_WORD": "- "}
ANY = "aZ0"

known: dict[tuple[type, str | bytes, int], list[str]] = {}


def texts_for(pattern: str | bytes, flags: int) -> list[str]:
    """Return samples of a pattern, and its literal runs."""
    # The type comes first, so that no str is compared with bytes.
    key = type(pattern), pattern, flags
    if key not in known:
        try:
            # A warning about the pattern would count as one of the call's.
            with warnings.catch_warnings(action="ignore"):
                tree = _parser.parse(pattern, flags)
        except re.error:
            return []  # It was some other argument of a function of re.
        sampler = Sampler()
        samples = [sampler.sequence(tree) for _ in range(SAMPLES)]
        known[key] = [text for text in dict.fromkeys(samples + sampler.runs) if 0 < len(text) <= MAX_TEXT]
    return known[key]


class Sampler:
    """Walks a parsed pattern. At each choice it takes the next option in turn, so no chance is involved."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        # How often each node has been asked to choose, by its id.
        self.turns: dict[int, int] = {}

    def choose(self, node: Any, options: Any) -> Any:
        turn = self.turns.get(id(node), 0)
        self.turns[id(node)] = turn + 1
        return options[turn % len(options)]

    def sequence(self, nodes: Any) -> str:
        text = run = ""
        for kind, node in nodes:
            if kind.name == "LITERAL":
                run += chr(node)
                continue
            self.runs.append(run)
            text += run + self.one(kind.name, node)
            run = ""
        self.runs.append(run)
        return text + run

    def one(self, kind: str, node: Any) -> str:
        if kind == "BRANCH":
            return self.sequence(self.choose(node, node[1]))
        if kind == "SUBPATTERN":
            return self.sequence(node[-1])
        if kind == "ATOMIC_GROUP":
            return self.sequence(node)
        if kind.endswith("_REPEAT"):
            least, most, item = node
            count = self.choose(node, [max(least, 1), least, min(most, least + 2)])
            return "".join(self.sequence(item) for _ in range(min(count, MAX_REPEATS)))[:MAX_TEXT]
        if kind == "IN":
            return str(self.choose(node, self.members(node)))
        if kind == "NOT_LITERAL":
            self.runs.append(chr(node))
        return ANY[0] if kind in ("ANY", "NOT_LITERAL") else ""

    def members(self, items: Any) -> str:
        """Return characters of a class: each literal, and both ends of each range."""
        named = ""
        for kind, item in items:
            if kind.name == "LITERAL":
                named += chr(item)
            elif kind.name == "RANGE":
                named += "".join(map(chr, item))
            elif kind.name == "CATEGORY":
                named += CATEGORIES.get(item.name, ANY)
        self.runs.extend(named)
        if items[0][0].name == "NEGATE":
            return "".join(char for char in ANY if char not in named) or "~"
        return named or ANY
