"""What a cell looks like once it is only remembered."""

from __future__ import annotations

from functools import lru_cache

from age_core import Board, Entity, Shape, split_colour

Glyph = tuple[str, str | None]  # a character and its paper

_DIM_PAPER = "#444444"  # the darkest whose stand-in is not black


def remembered_glyph(board: Board, x: int, y: int) -> Glyph | None:
    """What would show in a cell if all that travels were gone, or None if nothing would."""
    still = [each for each in board.at(x, y) if each.visible and not each.travels]
    if not still:
        return None
    still.sort(key=_depth)
    glyphs = (_glyphs(each.shape)[x - each.x, y - each.y] for each in still)
    top = next(glyphs)
    if top[1] is None and board.inherits_paper:
        return top[0], next((paper for _, paper in glyphs if paper), None)
    return top


def _depth(entity: Entity) -> tuple[int, int]:
    return -entity.height, -entity.blueprint.layer


@lru_cache(maxsize=256)
def _glyphs(shape: Shape) -> dict[tuple[int, int], Glyph]:
    """One shape may be all the walls of a level, so it is not searched for each cell."""
    return {(x, y): (character, _dimmed(split_colour(colour)[1])) for x, y, character, colour in shape.cells}


def _dimmed(paper: str | None) -> str | None:
    if paper is None or paper == "black":
        return paper
    return "#" + bytes(part // 2 for part in bytes.fromhex(paper[1:])).hex() if paper[0] == "#" else _DIM_PAPER
