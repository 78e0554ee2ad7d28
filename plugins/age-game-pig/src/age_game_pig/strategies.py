"""How the computer players choose."""

from age_game_pig.odds import odds
from age_game_pig.rules import Position, Strategy


class HoldAt:
    """Holds at a fixed turn total, or sooner if that wins."""

    def __init__(self, total: int) -> None:
        self._total = total

    def holds(self, position: Position) -> bool:
        return position.turn_total >= min(self._total, position.need)


class Optimal:
    """Holds when that gives the greater chance of beating one perfect opponent."""

    def holds(self, position: Position) -> bool:
        chances = odds(position)
        return chances.hold > chances.roll


STRATEGIES: dict[str, Strategy] = {"computer": HoldAt(25), "optimal": Optimal()}
