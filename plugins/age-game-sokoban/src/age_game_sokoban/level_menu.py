"""The list of levels, beside a picture of the one that is selected."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from functools import lru_cache, partial

import age_ui as ui
from age_core import Board, Screen, Text
from age_game_sokoban.levels import BOXES, Level, Pack
from age_game_sokoban.progress import best_solution, tally
from age_game_sokoban.tiles import FLOOR, GOLD, GREEN, QUIET, SMALL

_LIST_WIDTH, _TITLE_WIDTH = 36, 18


class LevelMenu:
    def __init__(self, board: Board, read_pack: Callable[[], Pack], play: Callable[[int], object]) -> None:
        self._board, self._read_pack, self._play = board, read_pack, play
        self._bests: list[str | None] = []
        self._selected: int | None = None

    def open(self, number: int) -> None:
        pack, choose = self._read_pack(), self._choose
        self._bests = [best_solution(self._board, level) for level in pack.levels]
        solved = sum(best is not None for best in self._bests)
        ui.menu(
            self._board,
            f"{pack.title[:14] or 'Sokoban'}: {solved}/{len(pack.levels)} solved",
            [
                (_label(level.number, level.title, level.refusal, best), partial(choose, level.number), level.refusal)
                for level, best in zip(pack.levels, self._bests, strict=True)
            ],
            cancel=partial(self._select, None),
            selected=number - 1,
            colour=GOLD,
            area=(0, 0, _LIST_WIDTH, self._board.screen_size[1]),
            on_highlight=self._select,
        )

    def _select(self, place: int | None) -> None:
        self._selected = place

    def _choose(self, number: int) -> None:
        if self._read_pack().levels[number - 1].refusal:
            self.open(number)  # which shows why
        else:
            self._selected = None
            self._play(number)

    def draw(self, screen: Screen) -> None:
        if self._selected is None:
            return
        level, best = self._read_pack().levels[self._selected], self._bests[self._selected]
        width, height = screen.size[0] - _LIST_WIDTH, screen.size[1]
        screen.box(_LIST_WIDTH, 0, width, height, QUIET, title=level.name, style="round")
        if level.refusal:
            screen.text(_LIST_WIDTH + 2, 2, textwrap.fill(f"Refused: {level.refusal}.", width - 4), "bright_red")
            return
        _draw_level(screen, level, _LIST_WIDTH + 1, 1, width - 2, height - 3)
        boxes = level.count(BOXES)
        note = f"{boxes} box{'es' * (boxes != 1)}" if best is None else f"Best: {tally(best)}"
        screen.text(_LIST_WIDTH + 1, height - 2, note.center(width - 2), QUIET if best is None else GREEN)


@lru_cache(maxsize=256)
def _label(number: int, title: str, refusal: str, best: str | None) -> Text:
    name = f"Level {number}" + f" {title}" * bool(title)
    name = name.removeprefix("Level " * bool(title))[: _TITLE_WIDTH + 4].ljust(_TITLE_WIDTH + 5)
    if refusal:
        return Text(name, "faulty".rjust(7), colour=QUIET)
    return Text(name.rstrip()) if best is None else Text(name, f"* {len(best)}".rjust(7), colour=GREEN)


def _draw_level(screen: Screen, level: Level, left: int, top: int, width: int, height: int) -> None:
    """As much of its top left as fits."""
    columns, rows = min(level.size[0], width // 2), min(level.size[1], height)
    left, top, floor = left + width // 2 - columns, top + (height - rows) // 2, level.floor()
    for y, row in enumerate(level.rows[:rows]):
        for x, sign in enumerate(row[:columns]):
            if (x, y) in floor:
                screen.text(left + 2 * x, top + y, "  ", FLOOR)
            for blueprint in SMALL.legend.get(sign, ()):
                screen.shape(left + 2 * x, top + y, blueprint.shape)
