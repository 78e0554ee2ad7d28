"""Moments in which the board stands still: the title, a catch and a cleared maze."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from age_core import Board, Input, Screen, Text
from age_game_maze.ghosts import CHARACTERS, FRIGHTENED
from age_game_maze.layout import CRUMB, LEFT, PELLET_FORMS, ROWS, TILE, Point
from age_game_maze.player import FACE, SKIN, YELLOW
from age_game_maze.timing import SECOND

_NAME = """
█▄ ▄█ █ █▀▄ █▄ █ █ ▄▀▀  █ █ ▀█▀   ▄▀▀ █▄ █ ▄▀▄ ▄▀▀ █ ▄▀
█ ▀ █ █ █ █ █ ▀█ █ █ ▀█ █▀█  █     ▀▄ █ ▀█ █▀█ █   █▀▄
▀   ▀ ▀ ▀▀  ▀  ▀ ▀  ▀▀  ▀ ▀  ▀    ▀▀  ▀  ▀ ▀ ▀  ▀▀ ▀  ▀
""".strip()
_FADING = (("><", SKIN), ("><", SKIN), ("xx", SKIN), ("▓▓", YELLOW), ("▒▒", YELLOW), ("**", YELLOW), ("··", YELLOW))
CATCH_TICKS = len(_FADING) * 6


@dataclass
class Interlude:
    """A dialog that plays `paint(screen, age)` for some ticks, or until one of its keys."""

    board: Board
    ticks: int
    paint: Callable[[Screen, int], None]
    then: Callable[[], object] | None = None
    words: str = ""
    keys: tuple[str, ...] = ()
    waiting: bool = False
    age: int = 0

    def step(self, given: Input) -> None:
        self.age += 1
        if self.age >= self.ticks or given.action is not None:
            self.board.close_dialog(self)
            if self.then is not None:
                self.then()

    def draw(self, screen: Screen) -> None:
        self.paint(screen, self.age)

    def prompt(self) -> str:
        return self.words


def title(best: int, screen: Screen, age: int) -> None:
    width, height = screen.size
    screen.fill(0, 0, width, height)
    screen.text(11, 1, _NAME, YELLOW)
    for row, each in enumerate(CHARACTERS):
        screen.shape(21, 6 + 2 * row, each.face)
        screen.text(25, 6 + 2 * row, Text(Text(f"{each.name:8}", colour=each.colour), each.habit))
    screen.shape(21, 14, PELLET_FORMS[0])
    screen.text(25, 14, "Eat one, and they are yours")
    screen.shape(54, 14, FRIGHTENED)
    x = 14 + age * 2 // 3
    for crumb in range(x + 2 - x % 2, width - 10, 2):
        screen.text(crumb, 16, "·", CRUMB)
    screen.shape(x, 16, FACE)
    for order, each in enumerate(CHARACTERS):
        screen.shape(x - 7 - 3 * order, 16, each.face)
    if best:
        screen.text(0, 18, f"Best {best:,}".center(width), "bright_white")


def caught(at: Point, screen: Screen, age: int) -> None:
    screen.text(*at, *_FADING[age * len(_FADING) // CATCH_TICKS])


def bounty(at: Point, points: int, screen: Screen, age: int) -> None:
    screen.text(at[0] - 1, at[1], points, "black on bright_cyan")


def cleared(screen: Screen, age: int) -> None:
    if age // (SECOND // 4) % 2:
        for y, row in enumerate(ROWS):
            for column in (column for column, mark in enumerate(row) if mark == "#"):
                screen.fill(LEFT + column * TILE[0], y, *TILE, "█", "#8f9cc8")
