"""How time and waves are counted."""

SECOND = 20
"""Ticks in a second."""
BOSS_WAVE = 6
