"""Sokoban for AGE."""

from age_core import Game, hookimpl
from age_game_sokoban import game

__all__: list[str] = []


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"sokoban": game.Sokoban}
