"""A side-scrolling space shooter for AGE."""

from age_core import Game, hookimpl
from age_game_shooter.game import Shooter

__all__ = ["Shooter"]


@hookimpl
def age_games() -> dict[str, type[Game]]:
    return {"shooter": Shooter}
