"""Bytes and CPU time for a frame of the swarm."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import mean

from benchmarks.painters import PAINTERS, TIME_ENDS, TIME_FOLLOWS
from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal
from benchmarks.timing import best_of

_ROUNDS, _FRAMES_A_ROUND = 10, 30

NOTE = (
    "each library draws the same precomputed positions in a pseudo-terminal; physics and the first frame are not "
    "counted. AGE's `curses` view is handed precomputed frames, while the peers' times include filling their buffers, "
    "so the rows with `board.frame()` are the closer match."
)


class Painter:
    def __init__(self, name: str, count: int, stack: ExitStack, python: str = sys.executable) -> None:
        listening, self._cues = os.pipe()
        stack.callback(os.close, self._cues)
        command = (python, "-m", "benchmarks.painters", name, str(count), str(listening))
        self._terminal = stack.enter_context(Terminal(*command, pass_fds=[listening]))
        os.close(listening)
        self._name = name
        self.sizes: list[int] = []
        self.next_frame()
        self.sizes.clear()

    def milliseconds_a_frame(self) -> float:
        return mean(self.next_frame() for _ in range(_FRAMES_A_ROUND))

    def next_frame(self) -> float:
        """Draw a frame, and return the milliseconds of CPU time that it took."""
        os.write(self._cues, b".")
        drawn, _, nanoseconds = self._terminal.read_until(TIME_ENDS).partition(TIME_FOLLOWS)
        if b"o" not in drawn:
            raise RuntimeError(f"{self._name} skipped a frame, so its figures would flatter it")
        self.sizes.append(len(drawn))
        return int(nanoseconds.partition(TIME_ENDS)[0]) / 1e6


def rows() -> Iterator[Row]:
    for count in (20, 200):
        with ExitStack() as stack:
            painters = {name: Painter(name, count, stack) for name in PAINTERS}
            cpu = best_of({name: each.milliseconds_a_frame for name, each in painters.items()}, _ROUNDS)
        size = {name: mean(each.sizes) for name, each in painters.items()}
        work = f"Drawing {count}, bytes a frame"
        ratio = size["AGE"] / size["asciimatics"]
        yield Row(work, figure(size["AGE"]), f"asciimatics {figure(size['asciimatics'])}", ratio, "under 1", ratio < 1)
        ratio = size["AGE"] / size["curses"]
        yield Row(work, figure(size["AGE"]), f"curses {figure(size['curses'])}", ratio, "at most 1.15", ratio <= 1.15)
        peers = f"asciimatics {figure(cpu['asciimatics'])}, curses {figure(cpu['curses'])}"
        for name, extra in (("AGE", ""), ("AGE composing", " with `board.frame()`")):
            ratio = cpu[name] / cpu["asciimatics"]
            yield Row(f"Drawing {count}{extra}, ms a frame", figure(cpu[name]), peers, ratio, "under 1", ratio < 1)
