"""A guided tour of everything that the AGE engine does."""

from age_core import Game, hookimpl
from age_game_showcase import game

__all__: list[str] = []


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"showcase": game.Showcase}
