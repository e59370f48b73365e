"""Writes the argument tuples that Hypothesis draws for some types, in marshal's format.

Usage: draw.py TYPES_AS_JSON COUNT
"""

import json
import marshal
import sys
from typing import Any

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st


def strategy(described: dict[str, Any]) -> st.SearchStrategy[Any]:
    """Return the usual strategy for a type."""
    parts = [strategy(part) for part in described["parts"] or []]
    if described["kind"] == "int":
        return st.integers(described["min"], described["max"])
    if described["kind"] == "str":
        return st.text(st.characters(codec=None if described["surrogates"] else "utf-8"))
    if described["kind"] == "list":
        return st.lists(parts[0])
    plain = {"None": st.none(), "bool": st.booleans(), "float": st.floats(), "bytes": st.binary()}
    return st.one_of(parts) if parts else plain[described["kind"]]


@seed(1)
@settings(max_examples=int(sys.argv[2]), database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.tuples(*map(strategy, json.loads(sys.argv[1]))))
def write(args: tuple[Any, ...]) -> None:
    """Write one case."""
    sys.stdout.buffer.write(marshal.dumps(args, 2))


write()
