"""How time, waves and the player's progress are counted."""

from dataclasses import dataclass

SECOND = 20
"""Ticks in a second."""
BOSS_WAVE = 6


@dataclass
class Tally:
    wave: int
    shield: int
    score: int = 0
    lives: int = 3
