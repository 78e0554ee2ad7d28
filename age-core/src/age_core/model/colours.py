"""The names of colours."""

from __future__ import annotations

from age_core.model.errors import AgeError, unknown

_HUES = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")

COLOURS: tuple[str, ...] = ("black", *_HUES, "grey", *(f"bright_{hue}" for hue in _HUES), "orange")
"""Every colour name. A cell's colour is one of these, or `"INK on PAPER"` with two of them."""


def split_colour(colour: str | None) -> tuple[str | None, str | None]:
    """A cell's colour as `(ink, paper)`, with None for each that is left to the view."""
    if colour is None:
        return None, None
    ink, on, paper = colour.partition(" on ")
    return ink, paper if on else None


def check_colour(colour: str | None) -> str | None:
    if colour is not None:
        for name in split_colour(colour) if isinstance(colour, str) else [colour]:
            if name is not None and name not in COLOURS:
                raise AgeError(unknown("colour", name, COLOURS))
    return colour
