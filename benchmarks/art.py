"""A screen of braille must fit well inside a tick, and loading a picture must cost what its cells do."""

import gzip
import struct
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import png  # type: ignore[import-untyped]

import age_art as art
from age_core import Board, Screen
from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

NOTE = (
    "CPU time. In each tick, 40 polygons of ten corners, 12 to 40 pixels across, are turned, moved and drawn on a new "
    "canvas of 78 by 20 cells of braille, and the frame is made. The files hold random cells: 100 by 50, and 400 by "
    "200."
)

_TICK = 1 / 30
_CRAG = [(-3, -10), (4, -9), (5, -5), (10, -3), (9, 5), (3, 10), (-1, 7), (-6, 8), (-10, 2), (-8, -6)]


def rows() -> Iterator[Row]:
    (spent,) = seconds_a_step({"redraw": _redraw()}).values()
    work, beside = "A screen of braille with 40 polygons, ms a frame", f"a tick {figure(_TICK * 1000)}"
    yield Row(work, figure(spent * 1000), beside, spent / _TICK, "under 0.25", spent < _TICK / 4)
    writers: dict[str, Callable[[Path, int, int], object]] = {".xp": _write_xp, ".ans": _write_ans, ".png": _write_png}
    with tempfile.TemporaryDirectory(prefix="age-art-") as folder:
        for suffix, write in writers.items():
            steps: dict[str, Step] = {}
            for width in (100, 400):
                write(path := Path(folder, f"{width}{suffix}"), width, width // 2)
                steps[path.name] = partial(art.load, path, width=width if suffix == ".ans" else None)
            small, large = seconds_a_step(steps, rounds=3).values()
            small, large = small * 1e6 / (100 * 50), large * 1e6 / (400 * 200)
            work, beside = f"Loading 16 times the cells from `{suffix}`, µs a cell", f"the small file {figure(small)}"
            yield Row(work, figure(large), beside, large / small, "at most 1.5", large <= 1.5 * small)


def _redraw() -> Step:
    board, random = Board(), Random(1)
    rocks = [(random.randrange(156), random.randrange(80), random.uniform(0.6, 2)) for _ in range(40)]

    def paint(screen: Screen) -> None:
        canvas = art.Canvas(*screen.size, braille=True)
        for number, (x, y, scale) in enumerate(rocks):
            corners = art.turn(_CRAG, board.ticks * (number + 1), scale=scale, at=((x + board.ticks) % 156, y))
            canvas.polygon(corners, f"#ff{6 * number:02x}40")
        canvas.draw(screen)

    def tick() -> None:
        board.step()
        board.frame()

    board.on_draw(paint)
    return tick


def _write_xp(path: Path, width: int, height: int) -> None:
    random = Random(1)
    cells = b"".join(struct.pack("<I", random.randrange(256)) + random.randbytes(6) for _ in range(width * height))
    path.write_bytes(gzip.compress(struct.pack("<4i", -1, 1, width, height) + cells))


def _write_ans(path: Path, width: int, height: int) -> None:
    below = Random(1).randrange
    path.write_bytes(b"".join(b"\x1b[3%d;4%dm%c" % (below(8), below(8), below(33, 255)) for _ in range(width * height)))


def _write_png(path: Path, width: int, height: int) -> None:
    random = Random(1)
    png.from_array([random.randbytes(3 * width) for _ in range(2 * height)], "RGB").save(path)
