"""Responses that send an entity elsewhere. A response may move nothing, so the jump waits until motion is over."""

from __future__ import annotations

from collections.abc import Iterable

from age_core import Board, Entity, Hit
from age_steering.edges import wholly_on_board
from age_steering.geometry import Point

_PLACES_TO_TRY = 100


class Wrap:
    """Come back in at the opposite edge of the board.

    The first of the pair jumps to the free place nearest that edge. It suits a solid border, or a frame of walls.
    """

    blocks = True

    def __call__(self, hit: Hit) -> None:
        me, (nx, ny) = _traveller(hit)
        area = wholly_on_board(me, hit.board.size)

        def jump() -> None:
            if nx:
                edge = area.right if nx > 0 else area.left
                _jump_to_first_free(hit.board, me, ((x, me.y) for x in range(edge, me.x, -nx)))
            if ny:
                edge = area.bottom if ny > 0 else area.top
                _jump_to_first_free(hit.board, me, ((me.x, y) for y in range(edge, me.y, -ny)))

        hit.board.after(0, jump)


class Teleport:
    """Jump to an empty place, chosen at random.

    The first of the pair jumps. If it finds no room it stays.
    """

    blocks = False

    def __call__(self, hit: Hit) -> None:
        me, board = _traveller(hit)[0], hit.board

        def jump() -> None:
            left, top, right, bottom = wholly_on_board(me, board.size)
            for _ in range(_PLACES_TO_TRY):
                dx = left + int(board.random.random() * (right - left + 1)) - me.x
                dy = top + int(board.random.random() * (bottom - top + 1)) - me.y
                # To land on anything might be another hit, and so another jump, without end.
                empty = not any(each.height == me.height for x, y in me.cells for each in board.at(x + dx, y + dy))
                if not me.alive or (empty and board.move(me, (dx, dy))):
                    return

        board.after(0, jump)


def _traveller(hit: Hit) -> tuple[Entity, Point]:
    """The first of the pair, unless that is the border; and the normal that points at it."""
    if hit.first.is_border:
        return hit.second, (-hit.normal[0], -hit.normal[1])
    return hit.first, hit.normal


def _jump_to_first_free(board: Board, me: Entity, places: Iterable[Point]) -> None:
    for x, y in places:
        if not me.alive or board.move(me, (x - me.x, y - me.y)):
            return
