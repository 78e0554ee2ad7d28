# mypy: disable-error-code="import-not-found, import-untyped"
"""The swarm in each of the other engines. Each function returns one tick."""

from typing import Any

import pytermgame
from pycolab import engine as pycolab_engine
from pycolab import things
from pycolab.prefab_parts.sprites import MazeWalker
from pygamelib import base, board_items
from pygamelib import engine as pygamelib_engine

from benchmarks.balls import HEIGHT, WIDTH, Ball, off_the_walls, scattered
from benchmarks.timing import Step

_FIRST_SPRITE = ord("!")
MOST_PYCOLAB_SPRITES = 256 - _FIRST_SPRITE  # each needs a byte value of its own


def in_pytermgame(count: int) -> Step:
    """With its collision test, since its own `bounce()` is about five times slower. It needs a terminal."""
    pytermgame.Game(fps=None, update_screen_size="none", cache_nested_collidables=True).start()
    sprites = tuple(pytermgame.KinematicSprite() for _ in range(count))
    for sprite, ball in zip(sprites, scattered(count), strict=True):
        sprite.surf, sprite.vx, sprite.vy = pytermgame.Surface("o"), ball.dx, ball.dy
        sprite.place((ball.x, ball.y))

    def tick() -> None:
        for sprite in sprites:
            sprite.vx, sprite.vy = off_the_walls(sprite.x, sprite.y, sprite.vx, sprite.vy)
            sprite.move()
            if sprite.is_colliding_any(sprites):
                sprite.vx, sprite.vy = -sprite.vx, -sprite.vy
                sprite.move()

    return tick


def in_pygamelib(count: int) -> Step:
    """Its board refuses a move into a cell that is taken."""
    board, movers = pygamelib_engine.Board(size=[WIDTH, HEIGHT]), []
    for ball in scattered(count):
        item = board_items.Movable(model="o")
        board.place_item(item, ball.y, ball.x)
        movers.append((item, base.Vector2D(ball.dy, ball.dx)))

    def tick() -> None:
        for item, velocity in movers:
            column = item.column
            velocity.column, velocity.row = off_the_walls(column, item.row, velocity.column, velocity.row)
            board.move(item, velocity)
            if item.column == column:
                velocity.column, velocity.row = -velocity.column, -velocity.row

    return tick


class _Walker(MazeWalker):  # type: ignore[misc]
    """It sees the board as the tick began, so two can enter one cell."""

    def __init__(self, corner: Any, position: Any, character: str, ball: Ball, everyone: set[str]) -> None:
        super().__init__(corner, position, character, impassable=everyone - {character})
        self._heading = (ball.dx, ball.dy)
        self._walks = {
            (1, 1): self._southeast,
            (1, -1): self._northeast,
            (-1, 1): self._southwest,
            (-1, -1): self._northwest,
        }

    def update(self, _actions: Any, board: Any, _layers: Any, _backdrop: Any, _things: Any, plot: Any) -> None:
        row, column = self.position
        dx, dy = off_the_walls(column, row, *self._heading)
        blocked = self._walks[dx, dy](board, plot)
        self._heading = (-dx, -dy) if blocked else (dx, dy)


def in_pycolab(count: int) -> Step:
    game = pycolab_engine.Engine(HEIGHT, WIDTH)
    game.set_backdrop(" ", things.Backdrop).curtain.fill(ord(" "))
    balls = {chr(code): ball for code, ball in enumerate(scattered(count), _FIRST_SPRITE)}
    for character, ball in balls.items():
        game.add_sprite(character, (ball.y, ball.x), _Walker, ball, set(balls))
    game.its_showtime()
    return lambda: game.play(None)


class _Flock(things.Drape):  # type: ignore[misc]
    """A drape gets no help with collisions, so they are worked out here."""

    def __init__(self, curtain: Any, character: str, balls: list[Ball]) -> None:
        super().__init__(curtain, character)
        self._balls = balls
        for ball in balls:
            curtain[ball.y, ball.x] = True

    def update(self, *_: Any) -> None:
        taken = self.curtain
        for ball in self._balls:
            x, y = ball.x, ball.y
            dx, dy = off_the_walls(x, y, ball.dx, ball.dy)
            if taken[y + dy, x + dx]:
                ball.dx, ball.dy = -dx, -dy
            else:
                taken[y, x], taken[y + dy, x + dx] = False, True
                ball.x, ball.y, ball.dx, ball.dy = x + dx, y + dy, dx, dy


def in_a_pycolab_drape(count: int) -> Step:
    game = pycolab_engine.Engine(HEIGHT, WIDTH)
    game.set_backdrop(" ", things.Backdrop).curtain.fill(ord(" "))
    game.add_drape("o", _Flock, scattered(count))
    game.its_showtime()
    return lambda: game.play(None)
