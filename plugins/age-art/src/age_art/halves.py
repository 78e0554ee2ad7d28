"""Two pixels to a cell, one over the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

Cell = tuple[int, int, str, "str | None"]

CLEAR = ""
"""A pixel is a colour, or None for the view's own ink, or this."""


def glyph(top: str | None, bottom: str | None) -> tuple[str, str | None]:
    """The character and colour of a cell in which at least one pixel is not clear."""
    if bottom == CLEAR:
        return "▀", top
    if top == CLEAR:
        return "▄", bottom
    if top is bottom is None:
        return "█", None
    # A full block has paper too. A view keeps such a colour exact, and no gap shows between the rows.
    return "█" if top == bottom else "▀", f"{top or 'white'} on {bottom or 'white'}"


def cells_of(rows: Sequence[Sequence[str | None]]) -> Iterator[Cell]:
    """The cells for some rows of pixels, which need not be of one length."""
    for y, pair in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=())):
        for x, (top, bottom) in enumerate(zip_longest(*pair, fillvalue=CLEAR)):
            if top != CLEAR or bottom != CLEAR:
                yield x, y, *glyph(top, bottom)
