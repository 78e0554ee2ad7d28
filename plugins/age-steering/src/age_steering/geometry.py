"""Arithmetic that gives the same last bit on every platform: only + - * / and square roots."""

from __future__ import annotations

import math

Point = tuple[int, int]
Vector = tuple[float, float]

STILL = (0, 0)
TALL = 2  # a cell is about twice as tall as it is wide


def sine(turns: float) -> float:
    """The sine of a share of a full turn, to five places."""
    turns = (turns + 0.25) % 1
    angle = (0.25 - abs(turns - 0.5)) * math.tau
    square = angle * angle
    return angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))))


def cosine(turns: float) -> float:
    return sine(turns + 0.25)


def length(dx: float, dy: float) -> float:
    """How long an offset looks, in columns."""
    return math.sqrt(dx * dx + TALL * TALL * dy * dy)


def scaled(dx: float, dy: float, wanted: float) -> Vector:
    """The same direction at another length. No direction stays none."""
    present = length(dx, dy)
    return (dx / present * wanted, dy / present * wanted) if present > 1e-9 else STILL


def turned(dx: float, dy: float, turns: float) -> Vector:
    """An offset, turned clockwise as it looks on the screen."""
    along, across = cosine(turns), sine(turns)
    return dx * along - dy * TALL * across, dx * across / TALL + dy * along


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def sign(value: float) -> int:
    return (value > 0) - (value < 0)
