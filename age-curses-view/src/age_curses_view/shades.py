"""Sums on `#rrggbb` colours: making one readable, and finding its nearest among a terminal's 256."""

from __future__ import annotations

import colorsys
from itertools import product

Shade = tuple[int, ...]

_CUBE = (0, 95, 135, 175, 215, 255)
_GREYS = range(8, 239, 10)
_FIRST_OF_CUBE, _FIRST_GREY = 16, 232
# The first sixteen are left out, since every theme changes them.
_FIXED: list[Shade] = [*product(_CUBE, repeat=3), *((grey,) * 3 for grey in _GREYS)]

# Each gives WCAG's contrast of 3, against black or against white.
_DARKEST_ON_DARK, _PALEST_ON_LIGHT = 0.1, 0.3


def shade_of(colour: str) -> Shade:
    return tuple(bytes.fromhex(colour[1:]))


def readable(shade: Shade, *, light: bool, exact: bool) -> Shade:
    """The same hue, as much paler or darker as the background needs. Unless `exact`, it is one of the 256."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in shade))
    while True:
        shown = shade if exact else _FIXED[nearest(shade) - _FIRST_OF_CUBE]
        if _luminance(shown) <= _PALEST_ON_LIGHT if light else _luminance(shown) >= _DARKEST_ON_DARK:
            return shown
        lightness = max(0, lightness - 0.02) if light else min(1, lightness + 0.02)
        shade = tuple(round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation))


def nearest(shade: Shade) -> int:
    """Its number among the 256."""
    red, green, blue = (0 if part < 48 else max(1, (part - 35) // 40) for part in shade)
    in_cube = _FIRST_OF_CUBE + 36 * red + 6 * green + blue
    grey = _FIRST_GREY + max(0, min(len(_GREYS) - 1, (sum(shade) // 3 - 3) // 10))
    return min(in_cube, grey, key=lambda number: _distance(shade, number))


def nearest_apart(ink: Shade, paper: Shade) -> int:
    """The ink's number among the 256, which is the paper's only if they are the same colour."""
    number, taken = nearest(ink), nearest(paper)
    if number != taken or ink == paper:
        return number
    others = (each for each in range(_FIRST_OF_CUBE, 256) if each != taken)
    return min(others, key=lambda each: _distance(ink, each))


def _distance(shade: Shade, number: int) -> int:
    return sum((a - b) ** 2 for a, b in zip(shade, _FIXED[number - _FIRST_OF_CUBE], strict=True))


def _luminance(shade: Shade) -> float:
    red, green, blue = (part / 3294.6 if part < 11 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in shade)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
