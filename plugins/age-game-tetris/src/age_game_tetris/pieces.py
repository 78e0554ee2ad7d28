"""The seven pieces, and how they turn under the Super Rotation System. Here y grows downward."""

from functools import cache

Cell = tuple[int, int]

_BOXES = {
    "I": ".... #### .... ....",
    "J": "#.. ### ...",
    "L": "..# ### ...",
    "O": ".##. .##.",
    "S": ".## ##. ...",
    "T": ".#. ### ...",
    "Z": "##. .## ...",
}
LETTERS = "".join(_BOXES)

# A facing counts clockwise turns from the way a piece appears. These are the kicks for a clockwise turn out of each.
_KICKS = (
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
)
_I_KICKS = (
    ((0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)),
    ((0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)),
    ((0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)),
    ((0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)),
)

T_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))
"""The corners of a T's box. A T points between the one at its facing and the next."""


@cache
def cells(letter: str, facing: int = 0) -> tuple[Cell, ...]:
    """A piece's four cells, measured from the top left of its box."""
    box = _BOXES[letter].split()
    if facing == 0:
        return tuple((x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#")
    return tuple((len(box) - 1 - y, x) for x, y in cells(letter, facing - 1))


def kicks(letter: str, start: int, end: int) -> tuple[Cell, ...]:
    """The offsets to try, in order, for a quarter turn from one facing to another."""
    table = _I_KICKS if letter == "I" else _KICKS
    if end == (start + 1) % 4:
        return table[start]
    return tuple((-dx, -dy) for dx, dy in table[end])  # each undoes a kick of the clockwise turn
