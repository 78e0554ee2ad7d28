"""How the seed varies a wave. Every game has the same enemies and power-ups, so that scores can be compared."""

from collections.abc import Mapping
from random import Random

from age_core import Blueprint
from age_game_shooter.waves import Entry, Wave

_OPPOSITES = {
    f"{one} {size}": f"{other} {size}"
    for one, other in (("sinking", "rising"), ("rising", "sinking"))
    for size in ("rock", "pebble")
}


def varied(wave: Wave, random: Random, kinds: Mapping[str, Blueprint], rows: int) -> list[Entry]:
    """Shuffle the passages between the opening and the climax, and turn each upside down or not."""
    opening, *middle, climax = wave.passages
    middle.sort(key=lambda _: random.random())  # unlike shuffle(), random() is the same in every version of Python
    entries, start = [], 0.0
    for passage in (opening, *middle, climax):
        is_flipped = random.random() < 0.5
        for second, kind, row in passage.entries:
            if is_flipped and kind != "bomber":  # bombs need room to fall
                kind, row = _OPPOSITES.get(kind, kind), rows - kinds[kind].shape.height - row
            entries.append(Entry(second - passage.start + start, kind, row))
        start += passage.end - passage.start
    return sorted(entries)
