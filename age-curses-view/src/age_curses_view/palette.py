"""The escape sequence for each colour, on this terminal.

Where a terminal lacks a colour, or shows it badly on its background, being readable counts for more than the hue.
"""

from __future__ import annotations

from typing import NamedTuple

from age_core import split_colour
from age_curses_view.shades import Shade, nearest, nearest_apart, readable, shade_of

_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_INK, _PAPER = 30, 40
_MOST_PENS = 20_000  # a game that fades its colours would otherwise fill the memory

# Of 256: colours that have no name among the sixteen, or whose named one is hard to read on that background.
_ON_DARK = {"orange": 208, "grey": 244, "blue": 33, "bright_blue": 75}
_ON_LIGHT = {
    **{"orange": 166, "grey": 243, "yellow": 136, "cyan": 30, "green": 28},
    **{"bright_yellow": 136, "bright_cyan": 31, "bright_green": 28, "bright_blue": 26, "bright_magenta": 163},
}
_PAPERS_ON_LIGHT = {
    **_ON_DARK,
    **{"white": 250, "bright_white": 252, "bright_yellow": 178, "bright_cyan": 44, "bright_green": 40},
}

# With fewer, another colour stands in for such an ink. None is the terminal's own.
_FEW_ON_DARK: dict[str, str | None] = {"orange": "yellow", "grey": None, "blue": "bright_blue"}
_FEW_ON_LIGHT: dict[str, str | None] = {"orange": "red", "grey": None, "yellow": None, "cyan": "blue", "green": None}
# As paper, orange must differ from both yellow and red, so it is red on white.
_FEW_PAPERS = {"orange": "white", "grey": "white"}
_DARK_INKS = ("black", "blue", "bright_blue")


class Pen(NamedTuple):
    sequence: str
    fills: bool
    """Whether it colours the background, and so shows even on a space."""


PLAIN = Pen("\x1b[m", False)
_BOLD = Pen("\x1b[0;1m", False)


class Palette(dict["str | None", Pen]):
    """Pens by colour, made on first use. With under 256 colours, it takes only names."""

    def __init__(self, colours: int, light_background: bool = False, true_colour: bool = False) -> None:
        self._true_colour = true_colour
        self._colours = colours
        self._light = light_background

    def __missing__(self, colour: str | None) -> Pen:
        ink, paper = split_colour(colour)
        if not ink or self._colours < 8:
            pen = PLAIN
        elif paper:
            pen = Pen(f"\x1b[0;{self._on_paper(ink, paper)}m", True)
        else:
            pen = self._on_background(ink)
        if len(self) >= _MOST_PENS:
            self.clear()
        self[colour] = pen
        return pen

    def _on_background(self, ink: str) -> Pen:
        if ink.startswith("#"):
            shade = readable(shade_of(ink), light=self._light, exact=self._true_colour)
            return Pen(f"\x1b[0;{self._code_of_shade(shade, _INK)}m", False)
        if ink in ("white", "black", "bright_white"):
            # One of these is the background's colour, and the terminal's own ink is the one that is not.
            return _BOLD if ink == "bright_white" else PLAIN
        if self._colours >= 256:
            return Pen(f"\x1b[0;{self._code(ink, _INK, _ON_LIGHT if self._light else _ON_DARK)}m", False)
        name = _FEW_ON_LIGHT.get(_hue(ink), _hue(ink)) if self._light else _FEW_ON_DARK.get(ink, ink)
        if name is None:
            return PLAIN if ink == _hue(ink) else _BOLD
        return Pen(f"\x1b[0;{self._code(name, _INK, {})}m", False)

    def _on_paper(self, ink: str, paper: str) -> str:
        solid = ink == paper
        if self._colours >= 256:
            papers = _PAPERS_ON_LIGHT if self._light else _ON_DARK
            if ink.startswith("#") and paper.startswith("#") and not self._true_colour:
                return f"38;5;{nearest_apart(shade_of(ink), shade_of(paper))};{self._code(paper, _PAPER, papers)}"
            return f"{self._code(ink, _INK, papers if solid else _ON_DARK)};{self._code(paper, _PAPER, papers)}"
        shown = _FEW_PAPERS.get(paper, paper)
        if self._colours < 16 or (self._light and shown != "bright_blue"):
            shown = _hue(shown)
        if solid:
            ink = shown
        elif paper == "orange":
            ink = "red"
        else:
            ink = {"orange": "yellow", "grey": "white"}.get(ink, ink)
            if _hue(shown) == "blue" and ink in _DARK_INKS:
                ink = "bright_white"
            elif _hue(ink) == _hue(shown):
                ink = "white" if _hue(shown) == "black" else "black"
        return f"{self._code(ink, _INK, {})};{self._code(shown, _PAPER, {})}"

    def _code_of_shade(self, shade: Shade, base: int) -> str:
        return f"{base + 8};2;{';'.join(map(str, shade))}" if self._true_colour else f"{base + 8};5;{nearest(shade)}"

    def _code(self, name: str, base: int, shades: dict[str, int]) -> str:
        if name.startswith("#"):
            return self._code_of_shade(shade_of(name), base)
        if name in shades:
            return f"{base + 8};5;{shades[name]}"
        code = base + _BASIC.index(_hue(name))
        if name == _hue(name):
            return str(code)
        return str(code + 60) if self._colours >= 16 else f"1;{code}"


def _hue(name: str) -> str:
    return name.removeprefix("bright_")
