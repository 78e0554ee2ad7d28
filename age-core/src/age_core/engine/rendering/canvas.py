"""Make frames: the painted play area in its border, with the status lines and whatever is drawn on top."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from age_core.drawing.characters import in_ascii
from age_core.drawing.colours import named
from age_core.drawing.frame import ColourRow, Frame, printable, rich_frame
from age_core.drawing.screen import Screen, Text
from age_core.engine.rendering.painter import Painter
from age_core.engine.world.grid import Grid
from age_core.limits import STATUS_LINES, Point

_ascii_row = lru_cache(maxsize=512)(in_ascii)


class ColourRows(list[ColourRow]):
    """They have a class of their own, by which a snapshot knows that it need not look at each cell."""


class Canvas:
    def __init__(self, grid: Grid, board_size: Point, size: Point, fitted: Callable[[object], str]) -> None:
        self._fitted = fitted
        self._grid = grid
        self._plain: ColourRow = (None,) * (size[0] + 2)
        edge, side = f"+{'':-<{size[0]}}+", f"|{'':<{size[0]}}|"
        self._lines = [edge, *[side] * size[1], edge] + [" " * len(edge)] * STATUS_LINES
        self._colours = ColourRows([self._plain] * len(self._lines))
        self._status: Sequence[object] = ()
        self._status_is_rich = self._was_drawn_on = False
        self._frame = Frame(tuple(self._lines), tuple(self._colours))
        self.painter = Painter(grid, board_size, size, self._lines, self._colours)

    def frame(
        self,
        camera: Point,
        status: Sequence[object],
        said: tuple[str, ...],
        drawers: Sequence[Callable[[Screen], object]],
        inherits_paper: bool,
    ) -> Frame:
        """Return the frame to show. While nothing changes, it is the same object."""
        changed = self.painter.paint(camera, inherits_paper)
        if status != self._status:
            self._write_status(status)
            changed = True
        if drawers or self._was_drawn_on:
            self._was_drawn_on = bool(drawers)
            frame = self._with_stand_ins(*self._drawn_on(drawers), said)
            if said or frame != self._frame:
                self._frame = frame
        elif changed or said or self._frame.said:
            is_rich = self._grid.is_rich or self._status_is_rich
            self._frame = (self._with_stand_ins if is_rich else Frame)(tuple(self._lines), tuple(self._colours), said)
        return self._frame

    def codes(self, camera: Point) -> bytearray | None:
        """The play area's characters; or None, if it would take a frame to find them."""
        return None if self._was_drawn_on else self.painter.codes(camera)

    def _write_status(self, status: Sequence[object]) -> None:
        self._status, width = status, len(self._plain)
        padded = [*status, *[""] * STATUS_LINES][:STATUS_LINES]
        self._status_is_rich = False
        for y, given in enumerate(padded, len(self._lines) - STATUS_LINES):
            self._lines[y], self._colours[y] = self._fitted(given)[:width].ljust(width), self._plain
            if isinstance(given, Text):
                self._colours[y] = (*(ink for words, ink in given.spans for _ in words), *self._plain)[:width]
            if isinstance(given, Text) or not self._lines[y].isascii():
                self._status_is_rich = True

    def _drawn_on(self, drawers: Sequence[Callable[[Screen], object]]) -> tuple[tuple[str, ...], tuple[ColourRow, ...]]:
        screen = self.painter.screen(self._fitted)
        for draw in tuple(drawers):
            draw(screen)
        lines, colours = self._lines[:], self._colours[:]
        for y, (characters, inks) in screen._drawn.items():
            lines[y + 1], colours[y + 1] = "".join(characters), tuple(inks)
        return tuple(lines), tuple(colours)

    def _with_stand_ins(self, lines: tuple[str, ...], colours: tuple[ColourRow, ...], said: tuple[str, ...]) -> Frame:
        # The status lines keep their `?`, since recordings of the first release have it in their checksums.
        plain = (*map(_ascii_row, lines[:-STATUS_LINES]), *map(printable, lines[-STATUS_LINES:]))
        return rich_frame(plain, tuple(map(_named_row, colours)), said, lines, colours)


@lru_cache(maxsize=512)
def _named_row(row: ColourRow) -> ColourRow:
    return tuple(map(named, row))
