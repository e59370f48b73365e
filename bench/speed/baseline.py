"""The baseline: draws inputs with random, sends a JSON line per case to the driver, and compares with ==.

Usage: baseline.py random|hypothesis FUNCTION CASES DRIVER
"""

import bisect
import json
import math
import random
import subprocess
import sys
from collections.abc import Callable
from typing import Any

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "isqrt": math.isqrt,
    "bisect_left": bisect.bisect_left,
    "expandtabs": str.expandtabs,
}
CHARACTERS = "abcXYZ019   \t\t\t\n\r\x00\x7f\xe9\xdf\u2028\u0130\U0001f600"


def draw_int(rng: random.Random) -> int:
    """Draw a small number, one beside a word's edge, or a big one."""
    roll = rng.random()
    if roll < 0.5:
        size = rng.randrange(100)
    elif roll < 0.7:
        size = 2 ** rng.choice((7, 8, 15, 16, 31, 32, 53, 63, 64)) + rng.randint(-2, 2)
    else:
        size = rng.getrandbits(rng.randint(1, 200))
    return -size if rng.random() < 0.3 else size


def draw(name: str, rng: random.Random) -> list[Any]:
    """Draw the arguments of one case."""
    if name == "isqrt":
        return [draw_int(rng)]
    length = rng.randrange(40) if rng.random() < 0.1 else rng.randrange(10)
    if name == "bisect_left":
        items = [draw_int(rng) for _ in range(length)]
        return [sorted(items) if rng.random() < 0.5 else items, draw_int(rng)]
    return ["".join(rng.choices(CHARACTERS, k=length)), rng.randint(-2, 100)]


def with_hypothesis(name: str, cases: int, check: Callable[[list[Any]], None]) -> None:
    """Have Hypothesis draw the cases."""
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st

    arguments = {
        "isqrt": st.tuples(st.integers()),
        "bisect_left": st.tuples(st.lists(st.integers()), st.integers()),
        "expandtabs": st.tuples(st.text(), st.integers(-100, 100)),
    }[name]

    @settings(max_examples=cases, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(arguments)
    def agrees(args: tuple[Any, ...]) -> None:
        check(list(args))

    agrees()


def main() -> None:
    """Exit with an error at the first difference."""
    source, name, cases, program = sys.argv[1:]
    driver = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    requests, replies = driver.stdin, driver.stdout
    assert requests and replies

    def check(args: list[Any]) -> None:
        requests.write(json.dumps({"fn": name, "args": args}, ensure_ascii=False) + "\n")
        requests.flush()
        try:
            expected = {"ok": FUNCTIONS[name](*args)}
        except Exception as error:
            expected = {"exc": type(error).__name__, "msg": str(error)}
        if json.loads(replies.readline()) != expected:
            sys.exit(f"{name} differs on {args!r}")

    if source == "hypothesis":
        with_hypothesis(name, int(cases), check)
    else:
        rng = random.Random(1)
        for _ in range(int(cases)):
            check(draw(name, rng))
    driver.communicate()


main()
