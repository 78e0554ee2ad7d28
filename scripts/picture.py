"""Frames of real play, from recordings, two abreast, as SVG."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from age_core import COLOURS, Frame, Recording, Registry, split_colour
from age_core.timeline.replay import Replay, game_of

_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 9, 18, 12
_WIDTH, _HEIGHT = 80 * _CELL_WIDTH + 2 * _MARGIN, 25 * _CELL_HEIGHT + 2 * _MARGIN
_SHADES = "000 e44 2b7 dd2 38f c5c 2ac ddd 888 f66 3d9 ff5 6af e8e 4ce fff f80"
_INKS = {name: f"#{shade}" for name, shade in zip(COLOURS, _SHADES.split(), strict=True)}


def draw(moments: Sequence[tuple[Path, int]]) -> str:
    """Each moment is a recording and a tick of it."""
    width, height = _WIDTH * 2, _HEIGHT * ((len(moments) + 1) // 2)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" shape-rendering="crispEdges">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#111"/>',
    ]
    for place, (path, tick) in enumerate(moments):
        parts += _screen(_frame_at(path, tick), place % 2 * _WIDTH + _MARGIN, place // 2 * _HEIGHT + _MARGIN)
    return "\n".join([*parts, "</svg>\n"])


def _frame_at(path: Path, tick: int) -> Frame:
    recording, registry = Recording.decode(path.read_bytes()), Registry.discover()
    replay = Replay(recording, game_of(recording, registry, None), registry)
    while replay.ticks < tick:
        replay.step()
    return replay.frame()


def _screen(frame: Frame, left: int, first_top: int) -> Iterator[str]:
    for y, (line, colours) in enumerate(zip(frame.rich_lines, frame.rich_colours, strict=True)):
        top = first_top + y * _CELL_HEIGHT
        for colour, run in groupby(range(len(line)), colours.__getitem__):
            columns = list(run)
            ink, paper = split_colour(colour)
            if paper:
                size = f'width="{len(columns) * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
                yield f'<rect x="{left + columns[0] * _CELL_WIDTH}" y="{top}" {size} fill="{_INKS.get(paper, paper)}"/>'
            # Each character is placed by itself, so that the grid holds in any font.
            if inked := [x for x in columns if line[x] != " "]:
                places = " ".join(str(left + x * _CELL_WIDTH) for x in inked)
                text = html.escape("".join(line[x] for x in inked), quote=False)
                yield f'<text x="{places}" y="{top + 14}" fill="{_INKS.get(ink or "white", ink)}">{text}</text>'
