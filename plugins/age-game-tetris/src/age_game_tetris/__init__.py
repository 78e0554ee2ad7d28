"""Tetris for AGE, with the modern rules."""

from age_core import Game, hookimpl
from age_game_tetris.game import Tetris

__all__ = ["Tetris"]


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"tetris": Tetris}
