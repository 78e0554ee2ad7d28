"""What changes from level to level."""

from __future__ import annotations

from dataclasses import dataclass

from age_game_maze.timing import SECOND

_FASTEST_LEVEL = 9
_FRIGHT_SECONDS = (7, 6, 5, 4, 5, 3, 3, 2, 4, 2)  # now and then a longer one, as a rest
_WALLS = ("#40306b", "#17524b", "#5c2545", "#3d4a20", "#3b4656")  # dark, and never a frightened ghost's blue


@dataclass(frozen=True)
class Fruit:
    name: str
    drawing: str
    colour: str
    points: int


_FRUIT = (
    Fruit("plum", "ó'", "#e07bff", 100),
    Fruit("lime", "ô'", "#9dff57", 300),
    Fruit("peach", "Q'", "#ffab7a", 500),
    Fruit("grapes", "%'", "#b58cff", 700),
    Fruit("melon", "(/", "#4fe08a", 1000),
    Fruit("cheese", "<]", "#ffe066", 2000),
    Fruit("pie", "&&", "#ff8f6b", 3000),
    Fruit("cake", "ii", "#ffb3e0", 5000),
)


@dataclass(frozen=True)
class Level:
    """Speeds are in tiles a tick. The ghosts gain on the player, and never quite match them."""

    number: int

    @property
    def player_speed(self) -> float:
        return 0.25 + 0.01 * self._steps_up

    @property
    def ghost_speed(self) -> float:
        return 0.21 + 0.0135 * self._steps_up

    @property
    def fright_ticks(self) -> int:
        return _FRIGHT_SECONDS[min(self.number, len(_FRIGHT_SECONDS)) - 1] * SECOND

    @property
    def ticks_between_ghosts(self) -> int:
        """As they first leave the pen."""
        return 3 * SECOND - 8 * self._steps_up

    @property
    def fruit(self) -> Fruit:
        return _FRUIT[min(self.number, len(_FRUIT)) - 1]

    @property
    def wall_colour(self) -> str:
        return _WALLS[(self.number - 1) % len(_WALLS)]

    @property
    def _steps_up(self) -> int:
        return min(self.number, _FASTEST_LEVEL) - 1
