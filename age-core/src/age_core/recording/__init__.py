"""Recordings: their format, making one, and running one again."""
