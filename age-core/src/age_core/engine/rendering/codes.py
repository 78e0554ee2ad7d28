"""The play area as ASCII codes, for a bot, which wants one in every tick and has no use for colour or status."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from age_core.drawing.shapes import cell_key
from age_core.engine.world.grid import Grid, precedence
from age_core.limits import Point

_SPACE = ord(" ")


def codes_of(rows: Iterable[str]) -> bytearray:
    return bytearray("".join(rows), "ascii")


def update_codes(codes: bytearray, keys: Iterable[int], grid: Grid, camera: Point, seen: Point, columns: int) -> None:
    """Bring `codes` up to date at these `keys`. `seen` is the size of the part of the board that is on the screen."""
    corner, places = cell_key(*camera), _places(*seen, columns)
    layers = [layer for layer in grid.top_down if layer]
    for key in keys:
        place = places.get(key - corner)
        if place is not None:
            for layer in layers:
                if key in layer:
                    occupants = layer[key]
                    top = occupants[0] if type(occupants) is tuple else max(occupants, key=precedence)
                    if top._visible:
                        codes[place] = ord(top._shape._glyphs[key - top._key][0])
                        break
            else:
                codes[place] = _SPACE


@lru_cache(maxsize=8)
def _places(width: int, height: int, columns: int) -> dict[int, int]:
    return {cell_key(x, y): y * columns + x for y in range(height) for x in range(width)}
