"""The chance of winning from any position of a two-player game, when both play perfectly.

Only the chances at the start of a turn are shipped. The rest of a turn follows from them in one short pass.
They are filed by the points that each player needs, so one table serves every goal up to the largest.
"""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from age_game_pig.rules import Position

LARGEST_GOAL = 100
TABLE_PATH = os.path.join(os.path.dirname(__file__), "chances.txt")

Table = Sequence[Sequence[float]]
"""`table[need - 1][rival_need - 1]` is the chance of the player who is about to start a turn."""


class Odds(NamedTuple):
    """The chance of winning after each choice."""

    roll: float
    hold: float


@cache
def shipped_table() -> Table:
    with open(TABLE_PATH, encoding="ascii") as lines:
        return tuple(tuple(map(float, line.split())) for line in lines if not line.startswith("#"))


def odds(position: Position) -> Odds:
    need, rival_need, turn_total = position
    return _turn(need, rival_need)[min(turn_total, need)]


@lru_cache(maxsize=2)  # a turn asks about the same scores at every roll
def _turn(need: int, rival_need: int) -> tuple[Odds, ...]:
    """The odds at each turn total, from 0 to enough to win."""
    rival = shipped_table()[rival_need - 1]
    bust = 1 - rival[need - 1]
    turn = [Odds(roll=(bust + 5) / 6, hold=1.0)] * (need + 1)
    best = [1.0] * (need + 6)
    for total in reversed(range(need)):
        turn[total] = Odds(roll=(bust + sum(best[total + 2 : total + 7])) / 6, hold=1 - rival[need - total - 1])
        best[total] = max(turn[total])
    return tuple(turn)
