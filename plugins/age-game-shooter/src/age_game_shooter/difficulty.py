"""What each difficulty changes."""

from typing import NamedTuple


class Difficulty(NamedTuple):
    pace: float
    """Multiplies the speed of enemies and their fire."""
    rest: float
    """Multiplies the time between an enemy's shots."""
    armour: int
    """The health of each of the boss's cannons. Its core has three times as much."""
    shield: int
    """How many hits the ship's shield takes at the start."""


DIFFICULTIES = {
    "easy": Difficulty(pace=0.8, rest=1.5, armour=16, shield=3),
    "normal": Difficulty(pace=1, rest=1, armour=24, shield=2),
    "hard": Difficulty(pace=1.25, rest=0.7, armour=32, shield=1),
}
