"""The player's best solutions. Each is kept under its level's picture, so a pack can be moved, renamed or added to."""

from __future__ import annotations

import contextlib

from age_core import AgeError, Board
from age_game_sokoban.levels import Level


def best_solution(board: Board, level: Level) -> str | None:
    solution = board.recall(level.key)
    if solution is None and level.former_key:
        solution = board.recall(level.former_key)
    return solution if isinstance(solution, str) else None


def keep_if_best(board: Board, level: Level, solution: str) -> None:
    best = best_solution(board, level)
    if best is None or (len(solution), pushes_in(solution)) < (len(best), pushes_in(best)):
        with contextlib.suppress(AgeError):  # the memory is full, which should not end the game
            board.remember(level.key, solution)


def pushes_in(solution: str) -> int:
    return sum(map(str.isupper, solution))


def tally(solution: str) -> str:
    moves, pushes = len(solution), pushes_in(solution)
    return f"{moves} move{'s' * (moves != 1)} and {pushes} push{'es' * (pushes != 1)}"
