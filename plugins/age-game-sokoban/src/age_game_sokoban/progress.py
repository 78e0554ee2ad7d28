"""The player's best solutions. Each is kept under its level's picture, so a pack can be moved, renamed or added to."""

from __future__ import annotations

import contextlib
import hashlib

from age_core import AgeError, Board
from age_game_sokoban.levels import Level


def best_solution(board: Board, level: Level) -> str | None:
    solution = board.recall(_key(level.rows))
    if solution is None and level.former_rows:
        solution = board.recall(_key(level.former_rows))
    return solution if isinstance(solution, str) else None


def keep_if_best(board: Board, level: Level, solution: str) -> None:
    best = best_solution(board, level)
    if best is None or (len(solution), pushes_in(solution)) < (len(best), pushes_in(best)):
        with contextlib.suppress(AgeError):  # the memory is full, which should not end the game
            board.remember(_key(level.rows), solution)


def pushes_in(solution: str) -> int:
    return sum(map(str.isupper, solution))


def tally(solution: str) -> str:
    moves, pushes = len(solution), pushes_in(solution)
    return f"{moves} move{'s' * (moves != 1)} and {pushes} push{'es' * (pushes != 1)}"


def _key(rows: tuple[str, ...]) -> str:
    return hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:16]
