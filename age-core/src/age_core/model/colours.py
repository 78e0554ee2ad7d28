"""The names of colours."""

from __future__ import annotations

from age_core.model.errors import AgeError, unknown

_HUES = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")

COLOURS: tuple[str, ...] = ("black", *_HUES, "grey", *(f"bright_{hue}" for hue in _HUES), "orange")
"""Every colour name. A cell's colour is one of these, or `"INK on PAPER"` with two of them."""


def check_colour(colour: str | None) -> str | None:
    if colour is not None:
        for name in colour.split(" on ", 1) if isinstance(colour, str) else [colour]:
            if name not in COLOURS:
                raise AgeError(unknown("colour", name, COLOURS))
    return colour
