"""From the picture that was last shown to the one that the game shows now."""

from __future__ import annotations

from typing import NamedTuple

from age_core import Effect, Frame, Screen, constant
from age_fx.arguments import check_choice, check_ink, check_seconds
from age_fx.colours import dimmed, in_steps, tinted
from age_fx.easing import EASINGS, progress

Row = tuple[str, list[str | None]]

_DIRECTIONS = ("left", "right", "up", "down")


def wipe(direction: str = "right", *, push: bool = False, seconds: float = 0.4) -> Effect:
    """Uncover the new scene behind an edge that goes `left`, `right`, `up` or `down`. With `push`, both scenes move."""
    return Wipe(check_choice("direction", direction, _DIRECTIONS), bool(push), check_seconds(seconds))


def fade(colour: str | None = None, *, seconds: float = 0.6) -> Effect:
    """Fade the old scene out, to a blank screen or to a `colour`, and the new one in."""
    return Fade(None if colour is None else check_ink("colour", colour), check_seconds(seconds))


@constant
class Wipe(NamedTuple):
    direction: str
    push: bool
    seconds: float

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        width, height = screen.size
        share = EASINGS["in_out"](progress(age, 0, self.seconds))
        old, new = _rows_of(before, screen), [screen.read(y) for y in range(height)]
        if self.direction in ("left", "up"):
            first, second, share = old, new, 1 - share
        else:
            first, second = new, old
        if self.direction in ("up", "down"):
            head, tail = self._parts(round(share * height), height)
            rows = first[head] + second[tail]
        else:
            head, tail = self._parts(round(share * width), width)
            pairs = zip(first, second, strict=True)
            rows = [(left[0][head] + right[0][tail], left[1][head] + right[1][tail]) for left, right in pairs]
        for y, row in enumerate(rows):
            screen.write(y, *row)

    def _parts(self, edge: int, length: int) -> tuple[slice, slice]:
        """What shows of the scene that is before the edge, and of the one that is after it."""
        if self.push:
            return slice(length - edge, length), slice(length - edge)
        return slice(edge), slice(edge, length)


@constant
class Fade(NamedTuple):
    colour: str | None
    seconds: float

    @property
    def flashes(self) -> bool:
        """One fade after another would flicker, just as flashes do."""
        return True

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        time, (width, height) = progress(age, 0, self.seconds), screen.size
        share = in_steps(1 - abs(2 * time - 1))
        rows = _rows_of(before, screen) if time < 0.5 else [screen.read(y) for y in range(height)]
        for y, (line, colours) in enumerate(rows):
            faded = {colour: self._faded(colour, share) for colour in set(colours)}
            screen.write(y, line if share < 1 else " " * width, [faded[colour] for colour in colours])

    def _faded(self, colour: str | None, share: float) -> str | None:
        if not share:
            return colour
        if self.colour is not None:
            return tinted(colour, self.colour, share)
        return dimmed(colour, share) if share < 1 else None


def _rows_of(frame: Frame, screen: Screen) -> list[Row]:
    """A frame's play area. That of an earlier game may be of another size, and is cut or padded to fit."""
    width, height = screen.size
    inside = slice(1, 1 + len(frame.play_area))
    rows = [*zip(frame.rich_lines[inside], frame.rich_colours[inside], strict=True), *[("", ())] * height]
    return [(line[1:-1].ljust(width)[:width], [*inks[1:-1], *[None] * width][:width]) for line, inks in rows[:height]]
