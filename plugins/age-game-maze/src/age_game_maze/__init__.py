"""A maze game for AGE."""

from age_core import Game, hookimpl
from age_game_maze import game

__all__: list[str] = []


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"maze": game.Maze}
