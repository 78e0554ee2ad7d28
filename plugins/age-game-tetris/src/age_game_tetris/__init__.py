"""Tetris for AGE, with the modern rules."""

from age_core import Game, hookimpl
from age_game_tetris import game

__all__: list[str] = []


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"tetris": game.Tetris}
