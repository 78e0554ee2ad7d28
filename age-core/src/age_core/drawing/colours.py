"""Colours: their names, and the name that stands in for each of the others."""

from __future__ import annotations

import re
from functools import lru_cache

from age_core.errors import AgeError, unknown

_HUES = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")

COLOURS: tuple[str, ...] = ("black", *_HUES, "grey", *(f"bright_{hue}" for hue in _HUES), "orange")
"""Every colour name. A cell's colour is one of these or `"#rrggbb"`; or `"INK on PAPER"`, with two of them."""

# Games make shapes from these, so they must never change.
_TYPICAL = {
    "black": "#000000", "red": "#cd3131", "green": "#0dbc79", "yellow": "#e5e510", "blue": "#2472c8",
    "magenta": "#bc3fbc", "cyan": "#11a8cd", "white": "#e5e5e5", "grey": "#808080", "orange": "#ff8700",
    "bright_red": "#f14c4c", "bright_green": "#23d18b", "bright_yellow": "#f5f543", "bright_blue": "#3b8eea",
    "bright_magenta": "#d670d6", "bright_cyan": "#29b8db", "bright_white": "#ffffff",
}  # fmt: skip
_RGB = re.compile("#[0-9a-fA-F]{6}")
# Each hue's name, by the degree of the colour wheel at which it ends.
_WHEEL = {18: "red", 42: "orange", 72: "yellow", 160: "green", 200: "cyan", 262: "blue", 335: "magenta", 361: "red"}


def split_colour(colour: str | None) -> tuple[str | None, str | None]:
    """A cell's colour as `(ink, paper)`, with None for each that is left to the view."""
    if colour is None:
        return None, None
    ink, on, paper = colour.partition(" on ")
    return ink, paper if on else None


def rgb_of(colour: str) -> tuple[int, int, int]:
    """An ink or a paper as red, green and blue, for mixing. A name gives what a typical terminal shows for it."""
    if split_colour(check_colour(colour)) != (colour, None) or colour is None:
        raise AgeError(f"only a single name or #rrggbb has a red, green and blue, not {colour!r}")
    red, green, blue = bytes.fromhex(_TYPICAL.get(colour, colour)[1:])
    return red, green, blue


def join_colour(ink: str | None, paper: str | None) -> str | None:
    return ink if paper is None else f"{ink or 'white'} on {paper}"


def check_colour(colour: str | None) -> str | None:
    if colour is not None:
        for name in split_colour(colour) if isinstance(colour, str) else [colour]:
            if name is not None and name not in COLOURS and not (isinstance(name, str) and _RGB.fullmatch(name)):
                raise AgeError(f"{unknown('colour', name, COLOURS)} Any other is written as #rrggbb.")
    return colour


@lru_cache(maxsize=8192)
def over_paper(colour: str | None, under: str | None) -> str | None:
    """`colour`, with the paper of what is `under` it if it has none."""
    ink, paper = split_colour(colour)
    return join_colour(ink, paper or split_colour(under)[1])


@lru_cache(maxsize=8192)
def named(colour: str | None) -> str | None:
    """Return a colour with the nearest name in place of each `#rrggbb`."""
    if colour is None or "#" not in colour:
        return colour
    ink, paper = split_colour(colour)
    names = _name(ink), _name(paper)
    if names[0] == names[1] and ink != paper:  # Text that stood out from its paper must still do so.
        return join_colour("bright_white" if names[1] in ("black", "blue", "red") else "black", names[1])
    return join_colour(*names)


def _name(part: str | None) -> str | None:
    """Name an ink or a paper by its hue. To take the nearest in RGB would turn every soft colour grey."""
    if part is None or not part.startswith("#"):
        return part
    hue, saturation, value = _hsv(*bytes.fromhex(part[1:]))
    if saturation < 0.25 or value < 0.22:
        return "black" if value < 0.25 else "grey" if value < 0.65 else "white" if value < 0.92 else "bright_white"
    name = next(name for end, name in _WHEEL.items() if hue < end)
    return f"bright_{name}" if value > 0.87 and name != "orange" else name


def _hsv(red: int, green: int, blue: int) -> tuple[float, float, float]:
    """The hue is in degrees. To import `colorsys` for this would hide a game's own module of that name."""
    top = max(red, green, blue)
    span = top - min(red, green, blue)
    if not span:
        return 0, 0, top / 255
    sixths = (
        (green - blue) / span if top == red else 2 + (blue - red) / span if top == green else 4 + (red - green) / span
    )
    return sixths % 6 * 60, span / top, top / 255
