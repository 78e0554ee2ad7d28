"""What one entity sees of a board, and what it remembers."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter

from age_core import AgeError, Board, Entity, Screen, Text, check_point, check_whole, split_colour
from age_sight.scenery import Glyph, remembered_glyph
from age_sight.shadowcasting import Tile, field_of_view, is_in_view

Point = tuple[int, int]

_LARGEST_RADIUS, _LARGEST_TILE = 2000, 10
_BLANK: Glyph = (" ", None)
_IN_VIEW: Glyph = ("", "in view")  # and so not to be drawn over


class Sight:
    """Show only what `viewer` can see, and the ground that it has seen, in `colour`.

    Entities with a tag in `opaque` end the view. `radius` is in tiles, whose width and height are `tile`, laid so that
    the viewer starts on one. It lasts until `board.clear()`, and covers what was given to `on_draw` before it.
    """

    viewer: Entity
    """Whose sight it is. One that has left the board sees from where it last stood."""

    def __init__(
        self,
        board: Board,
        viewer: Entity,
        opaque: str | Iterable[str],
        *,
        radius: int = 8,
        tile: Point = (1, 1),
        colour: str = "grey",
    ) -> None:
        if not isinstance(viewer, Entity):
            raise AgeError(f"a viewer is an entity, such as board.add gives, not {viewer!r}")
        tags = list(opaque) if isinstance(opaque, Iterable) and not isinstance(opaque, str) else [opaque]
        for tag in tags:
            if not isinstance(tag, str):
                raise AgeError(f"opaque must be a tag or a list of tags, not {opaque!r}")
            board.find(tag)  # so that a misspelt one is caught
        Text(colour=colour)  # so that a wrong one is refused here, and not when it is drawn
        if colour is None or split_colour(colour)[1]:
            raise AgeError(f"the colour of remembered ground is one name or #rrggbb, not {colour!r}")
        width, height = (check_whole("a tile's side", side, 1, _LARGEST_TILE) for side in check_point("tile", tile))
        self.viewer, self.radius = viewer, radius
        self._board, self._opaque, self._colour = board, tuple(tags), colour
        self._tile, self._corner = (width, height), (viewer.x % width, viewer.y % height)
        self._memory: dict[Point, Glyph] = {}
        # The screen shows the view as it is now. So the memory need only take each view as it is about to be lost.
        self._handles = board.before_tick(self._remember), board.on_draw(self._draw)

    def cancel(self) -> None:
        """Show all again. It is needed only before `board.clear(keep_rules=True)`, which a sight outlasts."""
        for handle in self._handles:
            handle.cancel()

    @property
    def radius(self) -> int:
        """How many tiles away it can see. It may be changed, as when a torch burns down."""
        return self._radius

    @radius.setter
    def radius(self, radius: int) -> None:
        self._radius = check_whole("radius", radius, 0, _LARGEST_RADIUS)

    def sees(self, what: Entity | Point) -> bool:
        """Whether a cell, or any cell of an entity, is in view as the board stands now."""
        if isinstance(what, Entity):
            cells = what.cells if what.alive else []
        else:
            cells = [check_point("what is looked for", what)]
        eye, tiles = self._eye(), {self._tile_at(*cell) for cell in cells if self._is_on_board(*cell)}
        return any(is_in_view(eye, tile, self._radius, self._is_opaque) for tile in tiles)

    def has_seen(self, cell: Point) -> bool:
        """Whether a cell is in view or is remembered."""
        return check_point("cell", cell) in self._memory or self.sees(cell)

    def _eye(self) -> Tile:
        x, y = self.viewer.centre
        return self._tile_at(math.floor(x), math.floor(y))

    def _tile_at(self, x: int, y: int) -> Tile:
        return (x - self._corner[0]) // self._tile[0], (y - self._corner[1]) // self._tile[1]

    def _is_on_board(self, x: int, y: int) -> bool:
        width, height = self._board.size
        return 0 <= x < width and 0 <= y < height

    def _cells(self, tile: Tile) -> list[Point]:
        """Those of a tile that are on the board."""
        (width, height), (columns, rows) = self._tile, self._board.size
        left, top = self._corner[0] + tile[0] * width, self._corner[1] + tile[1] * height
        across = range(max(0, left), min(left + width, columns))
        return [(x, y) for y in range(max(0, top), min(top + height, rows)) for x in across]

    def _is_opaque(self, tile: Tile) -> bool:
        cells = self._cells(tile)
        for cell in cells:
            for each in self._board.at(*cell):
                if each.tag in self._opaque and each is not self.viewer:
                    return True
        return not cells

    def _cells_in_view(self) -> list[Point]:
        tiles = field_of_view(self._eye(), self._radius, cache(self._is_opaque))
        return [cell for tile in tiles for cell in self._cells(tile)]

    def _remember(self) -> None:
        for cell in self._cells_in_view():
            self._memory[cell] = remembered_glyph(self._board, *cell) or _BLANK

    def _draw(self, screen: Screen) -> None:
        (left, top), (columns, rows) = screen.camera, map(min, screen.size, self._board.size)
        in_view, memory = set(self._cells_in_view()), self._memory
        # A cell with no paper of its own would give away the paper of what it hides.
        bare = "black" if self._board.inherits_paper else None

        for y in range(rows):
            x, row = 0, [(left + x, top + y) for x in range(columns)]
            glyphs = [_IN_VIEW if cell in in_view else memory.get(cell, _BLANK) for cell in row]
            for paper, group in groupby(glyphs, itemgetter(1)):
                run = [character for character, _ in group]
                if paper != _IN_VIEW[1]:
                    colour = f"{self._colour} on {paper or bare}" if paper or bare else self._colour
                    screen.text(x, y, "".join(run), colour)
                x += len(run)
