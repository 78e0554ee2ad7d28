"""The escape sequence for each colour, on this terminal."""

from __future__ import annotations

from typing import NamedTuple

from age_core import split_colour

_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")

# Of 256: colours that have no name among the sixteen, or whose named one is hard to read on that background.
_ON_DARK = {"orange": 208, "grey": 244, "blue": 33, "bright_blue": 75}
_ON_LIGHT = {
    **{"orange": 166, "grey": 243, "yellow": 136, "cyan": 30, "green": 28},
    **{"bright_yellow": 136, "bright_cyan": 31, "bright_green": 28, "bright_blue": 26},
}
_AMONG_EIGHT = {"orange": "yellow", "grey": "white"}


class Pen(NamedTuple):
    sequence: str
    fills: bool
    """Whether it colours the background, and so shows even on a space."""


PLAIN = Pen("\x1b[m", False)


class Palette(dict["str | None", Pen]):
    """Pens by colour, made on first use."""

    def __init__(self, colours: int, light_background: bool = False) -> None:
        self._colours = colours
        self._light = light_background

    def __missing__(self, colour: str | None) -> Pen:
        ink, paper = split_colour(colour)
        if not ink or self._colours < 8:
            pen = PLAIN
        elif paper:
            pen = Pen(f"\x1b[0;{self._code(ink, 30, _ON_DARK)};{self._code(paper, 40, _ON_DARK)}m", True)
        elif ink in ("white", "black", "bright_white") or (ink == "grey" and self._colours < 256):
            # One of these is the background's colour, and the terminal's own ink is the one that is not.
            pen = Pen("\x1b[0;1m", False) if ink == "bright_white" else PLAIN
        else:
            pen = Pen(f"\x1b[0;{self._code(ink, 30, _ON_LIGHT if self._light else _ON_DARK)}m", False)
        self[colour] = pen
        return pen

    def _code(self, name: str, base: int, shades: dict[str, int]) -> str:
        if self._colours >= 256 and name in shades:
            return f"{base + 8};5;{shades[name]}"
        hue = name.removeprefix("bright_")
        code = base + _BASIC.index(_AMONG_EIGHT.get(hue, hue))
        if hue == name:
            return str(code)
        if self._colours >= 16:
            return str(code + 60)
        return f"1;{code}" if base == 30 and not self._light else str(code)
