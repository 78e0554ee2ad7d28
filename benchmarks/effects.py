"""Particles must cost about what entities do to draw."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import age_fx as fx
from age_core import Blueprint, Board, Control, Game, Session, char
from benchmarks.report import Row, figure
from benchmarks.timing import best_of

NOTE = (
    "CPU time for a frame alone. The particles are one burst as high as the screen, in the first half of its life, "
    "when all 500 are alive. The entities bounce about the same screen, in the same characters and colours."
)

_COUNT, _FRAMES = 500, 15
_COLOURS = ("bright_white", "bright_yellow", "orange", "red")


class _Firework(Game):
    tick = None
    controls = {"fire": Control("space")}

    def setup(self, board: Board) -> None:
        burst = fx.burst((39, 10), count=_COUNT, radius=20, colours=_COLOURS, characters="*+.", seconds=1.1)
        board.on_action("fire", lambda _: board.cue(burst))


def rows() -> Iterator[Row]:
    particles, entities = best_of({"particles": _particles, "entities": partial(_entities, _balls())}, 15).values()
    work, beside = "500 particles, ms a frame", f"500 entities {figure(entities * 1000)}"
    yield Row(work, figure(particles * 1000), beside, particles / entities, "under 2", particles < 2 * entities)


def _particles() -> float:
    session = Session(_Firework)
    session.advance(0)
    session.feed("space", 0)
    return _cost_of_a_frame(lambda: session.advance(session.wake_at or 0), session.frame)


def _balls() -> Board:
    board = Board()
    for number, cell in enumerate(board.random.sample(range(78 * 20), _COUNT)):
        ball = Blueprint("ball", char("*+."[number % 3], colour=_COLOURS[number % 4]), moves=["straight"])
        velocity = board.random.choice([-1, 1]), board.random.choice([-1, 1])
        board.add(ball, (cell % 78, cell // 78), velocity=velocity)
    board.collide("ball", "border", "bounce")
    return board


def _entities(board: Board) -> float:
    return _cost_of_a_frame(board.step, board.frame)


def _cost_of_a_frame(move: Callable[[], object], draw: Callable[[], object]) -> float:
    spent = 0.0
    for _ in range(_FRAMES):
        move()
        started = time.process_time()
        draw()
        spent += time.process_time() - started
    return spent / _FRAMES
