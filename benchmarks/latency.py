# mypy: disable-error-code="import-not-found"
"""The time from a key press to the changed screen."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

import pyte

from benchmarks.commands import TETRIS, TETRIS_IS_DRAWN
from benchmarks.report import Row, figure
from benchmarks.terminal import COLUMNS, LINES, Terminal
from benchmarks.tick_lengths import seconds_a_tick

_PRESSES = 120  # all are made before the first piece nears its ghost
_GHOST_LINE = 20

NOTE = (
    f"{_PRESSES} presses of left and right in Tetris, at random moments in the tick, each timed by the wall clock "
    "until the bytes that move the ghost piece arrive. The worst includes any wait for a core."
)


def rows() -> Iterator[Row]:
    tick = seconds_a_tick("tetris")
    with Terminal(*TETRIS) as terminal:
        delays = [delay * 1000 for delay in delays_in(terminal, tick)]
    limit = tick * 1000 + 5
    for name, delay in (("median", median(delays)), ("worst", max(delays))):
        work, target = f"Key press to changed screen, {name}, ms", f"one tick and 5 ms: {figure(limit)}"
        yield Row(work, figure(delay), target=target, reached=delay <= limit)


def delays_in(terminal: Terminal, tick: float, settling: float = 0.3) -> Iterator[float]:
    """`terminal` is about to show Tetris, and to play it within `settling` seconds of that."""
    screen, random = pyte.Screen(COLUMNS, LINES), Random(1)
    stream = pyte.ByteStream(screen)

    def ghost() -> str:
        return "".join(screen.buffer[_GHOST_LINE][x].data for x in range(COLUMNS))

    stream.feed(terminal.read_until(TETRIS_IS_DRAWN) + terminal.read_for(settling))
    for key in (b"a", b"d") * (_PRESSES // 2):
        stream.feed(terminal.read_for(tick * random.uniform(1, 3)))
        before = ghost()
        arrived = pressed = time.perf_counter()
        terminal.type(key)
        while ghost() == before:
            output = terminal.read(1)
            arrived = time.perf_counter()
            if arrived - pressed > 2:
                raise TimeoutError("a key press did not move the piece")
            stream.feed(output)
        yield arrived - pressed
