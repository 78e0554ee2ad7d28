"""The part of the play area that an agent sees."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from age_core import UsageError, check_whole


class Window(NamedTuple):
    """A rectangle of the play area, and the size of the blocks of cells that count as one."""

    left: int
    top: int
    width: int
    height: int
    cell_width: int
    cell_height: int

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns, once coarsened. A block that is cut short still counts."""
        return -(-self.height // self.cell_height), -(-self.width // self.cell_width)


def window_on(screen: tuple[int, int], crop: Sequence[int] | None, cell: Sequence[int] | None) -> Window:
    """Check an environment's `crop` and `cell` against the size of the play area."""
    columns, rows = screen
    left, top, width, height = _several("crop", (0, 0, *screen) if crop is None else crop, "x, y, width, height")
    left, top = check_whole("crop's x", left, 0, columns - 1), check_whole("crop's y", top, 0, rows - 1)
    width = check_whole("crop's width", width, 1, columns - left)
    height = check_whole("crop's height", height, 1, rows - top)
    across, down = _several("cell", (1, 1) if cell is None else cell, "width, height")
    across, down = check_whole("cell's width", across, 1, width), check_whole("cell's height", down, 1, height)
    return Window(left, top, width, height, across, down)


def _several(name: str, given: Sequence[int], parts: str) -> Sequence[int]:
    given = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(given, Sequence) or len(given) != len(parts.split()):
        raise UsageError(f"{name} must be ({parts}), not {given!r}")
    return given
