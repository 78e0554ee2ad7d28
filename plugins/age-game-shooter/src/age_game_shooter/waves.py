"""The waves, as data: what enters at the right edge, when, and on which row."""

import math
from itertools import pairwise
from typing import NamedTuple

from age_game_shooter.fleet import RANK_TICKS
from age_game_shooter.timing import SECOND


class Entry(NamedTuple):
    second: float
    kind: str
    row: int


class Passage(NamedTuple):
    """Some seconds of a wave that were designed together. Its last entries may come after its `end`."""

    start: float
    end: float
    entries: list[Entry]


class Wave(NamedTuple):
    title: str
    advice: str
    passages: list[Passage]

    @property
    def entries(self) -> list[Entry]:
        """As they are written."""
        return sorted(entry for passage in self.passages for entry in passage.entries)


def _wave(title: str, advice: str, cuts: tuple[int, ...], *groups: list[Entry]) -> Wave:
    """The `cuts` are the seconds at which passages meet. A group belongs whole to the passage in which it begins."""
    passages = [
        Passage(start, end, [entry for group in groups if start <= min(group).second < end for entry in group])
        for start, end in pairwise((0, *cuts, math.inf))
    ]
    return Wave(title, advice, passages)


def at(second: float, kind: str, *rows: int, gap: float = 0) -> list[Entry]:
    """One on each row, `gap` seconds apart."""
    return [Entry(second + index * gap, kind, row) for index, row in enumerate(rows)]


def file(second: float, kind: str, row: int, count: int = 4) -> list[Entry]:
    """One behind another."""
    return at(second, kind, *[row] * count, gap=0.9)


def wedge(second: float, row: int) -> list[Entry]:
    """Five drones in formation."""
    return [
        Entry(second + abs(side) * RANK_TICKS / SECOND, f"drone {abs(side)}", row + 2 * side) for side in range(-2, 3)
    ]


def rocks(second: float, size: str, upper: int, lower: int) -> list[Entry]:
    """Two asteroids on course for each other."""
    return at(second, f"sinking {size}", upper) + at(second, f"rising {size}", lower)


# fmt: off
WAVES = [
    _wave(
        "Scouts", "Arrows or WASD steer. Fly into a [LABEL] to collect it.", (12, 17, 21, 28),
        file(1, "dart", 8, 3), file(5, "dart", 3, 3), file(8, "dart", 14, 3), file(12, "weaver", 9),
        at(15, "spread", 5), at(17, "dart", 1, 5, 9, 13, 16, gap=0.6), file(21, "weaver", 4), file(24, "weaver", 14),
        at(28, "dart", 16, 12, 8, 4, 0, gap=0.5), at(32, "dart", 2, 8, 14), at(33, "dart", 5, 11),
    ),
    _wave(
        "The rock belt", "Big rocks split in two. Clouds hide what is under them.", (9, 18, 25, 29),
        rocks(0, "rock", 2, 13), at(2, "big cloud", 0), rocks(5, "pebble", 5, 12), at(7, "rapid", 14),
        rocks(9, "rock", 0, 9), wedge(13, 9), at(15, "small cloud", 16), rocks(18, "rock", 7, 16),
        rocks(21, "pebble", 1, 8), at(23, "recharge", 3), wedge(25, 9), rocks(29, "rock", 3, 12),
        rocks(32, "pebble", 9, 17), file(33, "dart", 1, 3),
    ),
    _wave(
        "Hawks", "Hawks dive at your row: shoot them head on, or step aside late.", (11, 16, 24, 30),
        at(0, "diver", 1, 16, 3, gap=2), wedge(6, 8), at(8, "spread", 15), at(9, "small cloud", 1),
        at(11, "diver", 16, 0, 14, 2, gap=1.2), at(16, "turret", 8), file(18, "weaver", 3), file(20, "weaver", 15),
        at(22, "big cloud", 15), at(24, "diver", 0, 17), wedge(26, 10), at(28, "rapid", 3), at(30, "turret", 2, 15),
        at(33, "diver", 1, 16, 5, 12, gap=1),
    ),
    _wave(
        "The blockade", "Turrets aim at where you are. Bombs fall.", (10, 18, 23, 32),
        at(0, "turret", 4, 13), at(3, "bomber", 0), at(5, "recharge", 9), file(7, "dart", 9), at(10, "big cloud", 16),
        at(11, "bomber", 1), at(12, "spread", 12), wedge(14, 10), at(18, "turret", 1, 8, 16, gap=1.5),
        at(22, "small cloud", 0), at(23, "diver", 3, 14, gap=1), at(25, "bomber", 0, 2, gap=3), file(27, "weaver", 12),
        at(32, "turret", 6, 12), at(35, "dart", 2, 9, 16),
    ),
    _wave(
        "The gauntlet", "Everything they have.", (11, 18, 25, 31),
        at(0, "rapid", 9), wedge(1, 9), at(5, "diver", 0, 17), rocks(6, "rock", 2, 12), at(8, "bomber", 0),
        at(9, "spread", 14), at(11, "turret", 3, 15), at(12, "big cloud", 0), file(13, "weaver", 9, 5),
        at(18, "dart", 0, 4, 8, 12, 16, gap=0.4), at(21, "diver", 16, 1, 14, 3, gap=0.8), at(22, "small cloud", 17),
        wedge(25, 8), at(26, "bomber", 0), rocks(29, "pebble", 4, 14), at(31, "turret", 1, 9, 16),
        at(34, "diver", 4, 13), file(35, "weaver", 5), at(37, "recharge", 10),
    ),
]
# fmt: on

SUPPLIES = [("rapid", 4), ("spread", 15), ("recharge", 9)]
"""What drifts in during the fight with the boss, in turn, with its row."""
