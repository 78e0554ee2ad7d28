"""The swarm in AGE, as any game would write it."""

from collections.abc import Iterable

from age_core import Blueprint, Board, char
from benchmarks.balls import HEIGHT, WIDTH, Ball

BALL = Blueprint("ball", char("o"), moves=["straight"])


def board_of(balls: Iterable[Ball], size: tuple[int, int] = (WIDTH, HEIGHT)) -> Board:
    board = Board(size=size)
    for ball in balls:
        board.add(BALL, at=(ball.x, ball.y), velocity=(ball.dx, ball.dy))
    board.collide("ball", "ball", "bounce")
    board.collide("ball", "border", "bounce")
    return board
