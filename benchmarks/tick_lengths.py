"""How fast an installed game runs in real time."""

from age_core import Registry


def seconds_a_tick(game: str) -> float:
    return float(Registry.discover().lookup("game", game).factory().tick)
