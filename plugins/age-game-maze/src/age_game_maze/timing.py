"""How fast the game runs."""

SECOND = 30
"""In ticks."""
