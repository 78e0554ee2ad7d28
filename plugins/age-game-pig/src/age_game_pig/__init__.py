"""Pig, the dice game, for AGE."""

from age_core import Game, hookimpl
from age_game_pig.game import Pig

__all__ = ["Pig"]


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"pig": Pig}
