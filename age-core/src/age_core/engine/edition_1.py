"""The rules of edition 1 that later editions have mended. Old recordings are still played by them."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from age_core.drawing import characters

if TYPE_CHECKING:
    from age_core.engine.world.entity import Entity


def fitted(text: object) -> str:
    """Text had `?` for whatever the Python that was running did not know, or took to be wide."""
    line = characters.fitted(text)
    if line.isascii():
        return line
    return "".join(c if c.isprintable() and unicodedata.east_asian_width(c) not in ("W", "F") else "?" for c in line)


def level_of(ledge: Entity) -> int:
    """No two ledges counted as one, so a figure that was partway through one tile was caught by the next."""
    return ledge._id
