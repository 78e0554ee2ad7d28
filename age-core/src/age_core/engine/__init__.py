"""The board, and the simulation behind it."""
