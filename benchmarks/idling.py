"""What Tetris costs while nobody touches it."""

import time
from collections.abc import Iterator

from benchmarks.commands import TETRIS, TETRIS_IS_DRAWN
from benchmarks.report import Row
from benchmarks.terminal import Terminal

_PLAYING, _PAUSED, _SETTLING = 6, 2, 0.5

NOTE = f"`age play tetris` in a pseudo-terminal; the mean of {_PLAYING} seconds of play, then of {_PAUSED} paused."


def rows() -> Iterator[Row]:
    with Terminal(*TETRIS) as terminal:
        terminal.read_until(TETRIS_IS_DRAWN)
        output, load = watch(terminal, _PLAYING)
        yield Row("Tetris untouched, bytes a second", f"{output:.0f}", target="under 300", reached=output < 300)
        yield Row("Tetris untouched, share of a core", f"{load:.2%}", target="under 2%", reached=load < 0.02)
        terminal.type(b"p")
        terminal.read_until(b"PAUSED")
        output, load = watch(terminal, _PAUSED)
        yield Row("Tetris paused, bytes a second", f"{output:g}", target="none", reached=output == 0)
        yield Row("Tetris paused, share of a core", f"{load:.3%}", target="none: under 0.01%", reached=load < 0.0001)


def watch(terminal: Terminal, seconds: float) -> tuple[float, float]:
    """Bytes a second, and CPU seconds a second."""
    terminal.read_for(_SETTLING)
    used, started = terminal.cpu_seconds(), time.perf_counter()
    output = terminal.read_for(seconds)
    elapsed = time.perf_counter() - started
    return len(output) / elapsed, (terminal.cpu_seconds() - used) / elapsed
