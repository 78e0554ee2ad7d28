"""A board's random generator."""

from __future__ import annotations

import bisect
import itertools
import operator
import random
from collections.abc import MutableSequence, Sequence, Sized
from typing import Any, TypeVar

_T = TypeVar("_T")


class Random(random.Random):
    """Python's generator, with the methods rewritten whose results Python may change from version to version.

    Recordings depend on those results, so here they are worked out from the Mersenne Twister's own bits, and are the
    values of Python 3.10 to 3.14 for good. Odd and wrong arguments are left to Python, for its errors.
    """

    def _below(self, limit: int) -> int:
        bits = limit.bit_length()
        while (draw := self.getrandbits(bits)) >= limit:
            pass
        return draw

    def _pick(self, choices: Sequence[_T]) -> _T:
        return choices[self._below(_size_of(choices))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        try:
            span = range(start) if stop is None and step == 1 else range(start, stop, step)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            span = range(0)
        if not span:
            return super().randrange(start, stop, step)
        return self._pick(span)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return self._pick(seq) if _size_of(seq) else super().choice(seq)

    def shuffle(self, x: MutableSequence[Any], *others: Any, **named: Any) -> None:
        if others or named:
            super().shuffle(x, *others, **named)
            return
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None or not (isinstance(population, Sequence) and 0 <= k <= _size_of(population)):
            return super().sample(population, k, counts=counts)  # With counts, Python calls back here for the draw.
        size = _size_of(population)
        if size > _most_to_shuffle(k):
            places: dict[int, None] = {}
            while len(places) < k:
                places[self._below(size)] = None
            return [population[place] for place in places]
        left, chosen = list(population), []
        for _ in range(k):
            place = self._below(len(left))
            chosen.append(left[place])
            left[place] = left[-1]
            left.pop()
        return chosen

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        size = _size_of(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if cum_weights is None and not isinstance(weights, int):
            weights, cum_weights = None, list(itertools.accumulate(weights))
        super().choices(population, weights, cum_weights=cum_weights, k=0)  # This only checks the weights.
        total = float(cum_weights[-1])
        return [population[bisect.bisect(cum_weights, self.random() * total, hi=size - 1)] for _ in range(k)]


def _size_of(things: Sized) -> int:
    """The `len` of a range is limited to a machine word, which in a browser has only 32 bits."""
    if type(things) is range:
        return (things[-1] - things[0]) // things.step + 1 if things else 0
    return len(things)


def _most_to_shuffle(wanted: int) -> int:
    """A sample from more than this many is drawn with retries, and not from a shrinking list."""
    table = 0
    while wanted > 5 and table < 3 * operator.index(wanted):
        table = max(1, table * 4)
    return 21 + table
