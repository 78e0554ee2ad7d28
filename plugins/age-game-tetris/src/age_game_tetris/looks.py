"""How pieces are drawn. Each picture is made once, when first needed."""

from functools import cache

from age_core import Shape, bitmap
from age_game_tetris.layout import CELL_WIDTH
from age_game_tetris.pieces import cells

BLOCK, GHOST = "[]", "::"

_HUES = {"I": "cyan", "J": "bright_blue", "L": "orange", "O": "yellow", "S": "green", "T": "magenta", "Z": "red"}


def block_colour(letter: str) -> str:
    """The colour of a piece's cells, or a neutral one for any other mark."""
    return f"black on {_HUES.get(letter, 'white')}"


@cache
def piece_shape(letter: str, facing: int) -> Shape:
    return _drawn(letter, facing, BLOCK, block_colour(letter))


@cache
def ghost_shape(letter: str, facing: int) -> Shape:
    return _drawn(letter, facing, GHOST, "black on grey")


@cache
def preview_shape(letter: str, *, spent: bool = False) -> Shape:
    """A piece in the middle of a space eight characters wide. One that cannot be used now is only a shadow."""
    indent = 0 if letter in "IO" else 1
    return _drawn(letter, 0, *((GHOST, "grey") if spent else (BLOCK, block_colour(letter))), indent)


def _drawn(letter: str, facing: int, texture: str, colour: str, indent: int = 0) -> Shape:
    return bitmap(
        [(indent + x * CELL_WIDTH + half, y, c) for x, y in cells(letter, facing) for half, c in enumerate(texture)],
        colour=colour,
    )
