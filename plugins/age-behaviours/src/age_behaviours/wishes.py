"""What a movement returns."""

Wish = tuple[float, float]

STILL: Wish = (0, 0)
DIRECTIONS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}
