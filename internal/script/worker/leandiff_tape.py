"""Random choices that can be written down and changed. Whatever a generator makes of them, it could have drawn.

If gen_case calls randint(1, 9) and then choice("abc"), a seed may be recorded as [7, 2]. Played back, [0, 1] gives 1
and "b", since each choice is brought into its range. Reproducers carry a copy of this module.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

# It ends a generator that draws until it likes a choice, once the tape has only zeros left to give.
MAX_CHOICES = 4000
# random() gives a multiple of one over this, so an int stands for it exactly.
FLOAT_STEPS = 1 << 53


class TooLong(BaseException):
    """The generator made more choices than a tape holds."""


class Tape(random.Random):
    """Records the choices of random.Random(recipe), or plays back a list of them."""

    def __init__(self, recipe: int | list[int]) -> None:
        super().__init__(0)
        self.recorded = random.Random(recipe if isinstance(recipe, int) else 0)
        self.played = None if isinstance(recipe, int) else iter(recipe)
        self.made: list[int] = []

    def pick(self, least: int, most: int, draw: Callable[[], int]) -> int:
        """Make one choice in a range: by draw when recording, and from the list when playing back."""
        if len(self.made) == MAX_CHOICES:
            raise TooLong
        choice = draw()  # It refuses an empty range, as the generator may expect.
        if self.played is not None:
            choice = max(least, min(next(self.played, 0), most))
        self.made.append(choice)
        return choice

    def random(self) -> float:
        steps = self.pick(0, FLOAT_STEPS - 1, lambda: int(self.recorded.random() * FLOAT_STEPS))
        return steps / FLOAT_STEPS

    def getrandbits(self, k: int) -> int:
        return self.pick(0, (1 << k) - 1, lambda: self.recorded.getrandbits(k))

    # The rest would work through getrandbits, but a number that is written as itself shrinks towards zero.

    def randint(self, a: int, b: int) -> int:
        return self.pick(a, b, lambda: self.recorded.randint(a, b))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if step != 1:
            return super().randrange(start, stop, step)
        return self.randint(0, start - 1) if stop is None else self.randint(start, stop - 1)

    def choice(self, seq: Any) -> Any:
        return seq[self.randrange(len(seq))] if len(seq) else super().choice(seq)
