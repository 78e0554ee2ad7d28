"""What a blow does to the picture: it shakes, or it flashes."""

from __future__ import annotations

import math
from typing import NamedTuple

from age_core import Effect, Frame, Screen, check_number, check_whole, constant
from age_fx.arguments import Area, check_area, check_delay, check_ink, check_seconds
from age_fx.cells import in_view
from age_fx.colours import in_steps, tinted
from age_fx.easing import progress

_SWINGS = ((1, 0), (-1, 1), (1, -1), (-1, 0), (1, 1), (-1, -1))
_SECONDS_A_SWING = 0.05


def shake(strength: int = 2, *, area: Area | None = None, seconds: float = 0.3, delay: float = 0) -> Effect:
    """Shake the play area, or an `area` of the board, by `strength` columns and half as many rows. It dies away."""
    strength = check_whole("strength", strength, 1, 20)
    return Shake(strength, check_area(area), check_delay(delay), check_seconds(seconds) + delay)


def flash(
    colour: str = "bright_white", *, area: Area | None = None, strength: float = 0.6, seconds: float = 0.25
) -> Effect:
    """Tint the play area, or an `area` of the board, and let that die away. A `strength` of 1 hides all at first."""
    # It has no delay, with which flashes that were cued far enough apart could still be shown together.
    strength = check_number("strength", strength, 0, 1)
    return Flash(check_ink("colour", colour), check_area(area), strength, check_seconds(seconds))


@constant
class Shake(NamedTuple):
    strength: int
    area: Area | None
    delay: float
    seconds: float

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        if age < self.delay:
            return
        reach = math.ceil(self.strength * (1 - progress(age, self.delay, self.seconds)))
        across, down = _SWINGS[int((age - self.delay) / _SECONDS_A_SWING) % len(_SWINGS)]
        columns, rows = in_view(screen, self.area)
        # What is uncovered at an edge is blank, in the colours of that edge, so that coloured ground gets no stripe.
        sources = [
            _nearest(x - across * reach, columns.start, columns.stop) for x in range(columns.start, columns.stop)
        ]
        still = {y: screen.read(y) for y in rows}
        for y, (line, colours) in still.items():
            source_row = _nearest(y - down * (reach // 2), rows.start, rows.stop)
            characters, inks = still[source_row]
            if source_row != y - down * (reach // 2):
                characters = " " * len(line)
            padded = " " * reach + characters[columns] + " " * reach
            moved, colours = padded[reach - across * reach :][: len(sources)], colours[:]
            colours[columns] = [inks[x] for x in sources]
            screen.write(y, line[: columns.start] + moved + line[columns.stop :], colours)


def _nearest(number: int, first: int, end: int) -> int:
    return max(first, min(number, end - 1))


@constant
class Flash(NamedTuple):
    colour: str
    area: Area | None
    strength: float
    seconds: float

    @property
    def flashes(self) -> bool:
        return True

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        share = self.strength * in_steps(1 - progress(age, 0, self.seconds))
        columns, rows = in_view(screen, self.area)
        for y in rows if share else ():
            line, colours = screen.read(y)
            colours[columns] = [tinted(colour, self.colour, share) for colour in colours[columns]]
            screen.write(y, line, colours)
