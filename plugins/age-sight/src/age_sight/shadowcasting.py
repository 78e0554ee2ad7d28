"""Symmetric shadowcasting, as Albert Ford describes it, in whole numbers. It knows nothing of a board."""

from __future__ import annotations

from collections.abc import Callable, Iterator

Tile = tuple[int, int]
IsOpaque = Callable[[Tile], bool]
_Slope = tuple[int, int]  # across over ahead, as a fraction, since ties decide what is seen

_QUARTERS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def field_of_view(eye: Tile, radius: int, is_opaque: IsOpaque) -> set[Tile]:
    """Every tile that can be seen, with the opaque ones that end the view."""
    seen = {eye}
    for facing in _QUARTERS:
        seen.update(_scan(eye, facing, radius, (-1, 1), (1, 1), is_opaque))
    return {tile for tile in seen if _is_within(eye, tile, radius)}


def is_in_view(eye: Tile, tile: Tile, radius: int, is_opaque: IsOpaque) -> bool:
    """Whether a tile is in `field_of_view`. It scans only the narrow wedge that leads there."""
    if tile == eye or not _is_within(eye, tile, radius):
        return tile == eye
    dx, dy = tile[0] - eye[0], tile[1] - eye[1]
    for facing in _QUARTERS:
        ahead, across = dx * facing[0] + dy * facing[1], dx * facing[1] + dy * facing[0]
        if abs(across) <= ahead:
            first, last = (max(across - 1, -ahead), ahead), (min(across + 1, ahead), ahead)
            if tile in _scan(eye, facing, ahead, first, last, is_opaque):
                return True
    return False


def _is_within(eye: Tile, tile: Tile, radius: int) -> bool:
    """Half a tile is added, or the circle would have a spike at each end."""
    return (tile[0] - eye[0]) ** 2 + (tile[1] - eye[1]) ** 2 <= radius * (radius + 1)


def _scan(eye: Tile, facing: Tile, reach: int, first: _Slope, last: _Slope, is_opaque: IsOpaque) -> Iterator[Tile]:
    """Go outward a row at a time. Each run of clear tiles lets a narrower wedge through to the next row."""
    wedges = [(1, first, last)] if reach else []
    while wedges:
        ahead, first, last = wedges.pop()
        x, y = eye[0] + facing[0] * ahead, eye[1] + facing[1] * ahead
        # A tile that the wedge touches only at its edge is left out.
        low = (2 * ahead * first[0] + first[1]) // (2 * first[1])
        high = -((last[1] - 2 * ahead * last[0]) // (2 * last[1]))
        is_in_run = False
        for across in range(low, high + 1):
            tile, edge = (x + facing[1] * across, y + facing[0] * across), (2 * across - 1, 2 * ahead)
            if is_opaque(tile):
                yield tile
                if is_in_run and ahead < reach:
                    wedges.append((ahead + 1, first, edge))
                is_in_run = False
                continue
            if not is_in_run and across > low:
                first = edge
            is_in_run = True
            # Clear ground needs its centre in the wedge, which is what makes sight go both ways.
            if across * first[1] >= ahead * first[0] and across * last[1] <= ahead * last[0]:
                yield tile
        if is_in_run and ahead < reach:
            wedges.append((ahead + 1, first, last))
