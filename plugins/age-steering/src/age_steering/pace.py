"""Speeds as whole cells."""

from __future__ import annotations

from age_core import check_number
from age_steering.arguments import FASTEST


class Pace:
    """Turns a speed into whole cells, for a movement that must know just where each step lands."""

    def __init__(self, speed: float) -> None:
        self._speed = check_number("speed", speed, 0, FASTEST)
        self._saved = 1e-9  # so that ten times 0.1 is a cell

    def cells(self) -> int:
        self._saved += self._speed
        whole = int(self._saved)
        self._saved -= whole
        return whole
