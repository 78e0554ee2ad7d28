"""What flies off a place on the board: sparks, and words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from age_core import Effect, Entity, Frame, Screen, Text, check_number, check_whole, constant, harmless
from age_fx.arguments import Place, check_characters, check_delay, check_ink, check_inks, check_place, check_seconds
from age_fx.cells import scatter
from age_fx.colours import dimmed, in_steps
from age_fx.easing import EASINGS, progress

_FIRE = ("bright_white", "bright_yellow", "orange", "red")
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_PATTERNS = 16


def burst(
    at: Place | Entity,
    *,
    count: int = 24,
    radius: float = 8,
    colours: str | Sequence[str] = _FIRE,
    characters: str = "**+·",
    fall: float = 0,
    seconds: float = 0.5,
    delay: float = 0,
) -> Effect:
    """Throw `count` particles up to `radius` columns from a place, and half as many rows, which looks round.

    As it ages, each goes through the `colours` and the `characters`, and drops by up to `fall` rows.
    """
    return Burst(
        check_place("at", at),
        check_whole("count", count, 1, 2000),
        check_number("radius", radius, 0, 1000),
        colours if colours is _FIRE else check_inks(colours),
        check_characters(characters),
        check_number("fall", fall, -1000, 1000),
        check_delay(delay),
        check_seconds(seconds) + delay,
    )


def rising_text(
    text: object,
    at: Place | Entity,
    *,
    colour: str = "bright_yellow",
    rows: int = 3,
    seconds: float = 0.9,
    delay: float = 0,
) -> Effect:
    """Show a line, such as a score, centred on a place. It rises by `rows`, and dims. A `Text` keeps its colours."""
    return RisingText(
        text if isinstance(text, Text) else str(text),
        check_place("at", at),
        check_ink("colour", colour),
        check_whole("rows", rows, -1000, 1000),
        check_delay(delay),
        check_seconds(seconds) + delay,
    )


@constant
class Burst(NamedTuple):
    at: Place
    particles: int
    radius: float
    colours: tuple[str, ...]
    characters: str
    fall: float
    delay: float
    seconds: float

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        if age < self.delay:
            return
        time, (x, y) = progress(age, self.delay, self.seconds), self.at
        pattern = round(3 * x + 7 * y) % _PATTERNS
        reach = self.radius * (1 - 0.9 * (1 - time) ** 3)
        x, y = x + 0.5, y + 0.5 + self.fall * time * time
        characters, colours, floor = self.characters, self.colours, math.floor
        cells = [
            (
                floor(x + across * reach),
                floor(y + down * reach),
                characters[int(time / life * len(characters))],
                colours[int(time / life * len(colours))],
            )
            for across, down, life in _flights(self.particles, pattern)
            if time < life
        ]
        scatter(screen, cells)


@lru_cache(maxsize=64)
def _flights(count: int, pattern: int) -> list[tuple[float, float, float]]:
    """Where each particle ends, in a burst of radius 1, and the share of the burst for which it lives.

    Steps of an irrational size look random, and never clump. So a burst needs no dice, and is the same in a replay.
    """
    flights = []
    for number in range(pattern * count, (pattern + 1) * count):
        angle, distance = number * _GOLDEN_ANGLE, math.sqrt(0.05 + 0.95 * (number * math.sqrt(2) % 1))
        life = 1 - 0.5 * (number * math.sqrt(3) % 1)
        flights.append((distance * math.cos(angle), distance * math.sin(angle) / 2, life))
    return flights


@constant
class RisingText(NamedTuple):
    text: str | Text
    at: Place
    colour: str
    rows: int
    delay: float
    seconds: float

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        if age < self.delay:
            return
        time, (x, y) = progress(age, self.delay, self.seconds), self.at
        dimness = in_steps(max(0, 1.5 * time - 1))
        spans = Text(self.text, colour=self.colour).spans
        letters = [(letter, dimmed(colour, dimness)) for words, colour in spans for letter in harmless(words)]
        left, row = math.floor(x + 1 - len(letters) / 2), math.floor(y + 0.5 - self.rows * EASINGS["out"](time))
        first, end = screen.camera[0], screen.camera[0] + screen.size[0]
        # Words about something at the side of the screen, or just beyond it, should still be read whole.
        if first - len(letters) <= x < end + len(letters):
            left = max(first, min(left, end - len(letters)))
        scatter(screen, [(column, row, *letter) for column, letter in enumerate(letters, left)])
