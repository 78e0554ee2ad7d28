# mypy: disable-error-code="import-not-found, import-untyped"
"""Draw the swarm with one library: `python -m benchmarks.painters NAME COUNT CUE_FD`.

It draws a frame for each byte on CUE_FD, and then writes the CPU time that it took. Waiting for a cue means that the
terminal is never behind, so AGE has no cause to skip a frame.
"""

import curses
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from age_core import Blueprint, Board, Frame, Registry, View, char
from benchmarks.balls import BareLoop
from benchmarks.timing import Step

TIME_FOLLOWS, TIME_ENDS = b"\x1e", b"\x1f"

Cells = list[tuple[int, int]]


def _positions(count: int) -> Iterator[Cells]:
    swarm = BareLoop(count)
    while True:
        yield [(ball.x, ball.y) for ball in swarm.balls]
        swarm.step()


# A painter yields the drawing of each frame. Only that is timed, and not what it does between yields.


def _age(count: int, *, composing: bool) -> Iterator[Step]:
    def show(frame: Frame) -> None:
        view.draw(frame)
        view.read_key(0)  # this is where the view hears that the terminal is keeping up

    board, ball = Board(), Blueprint("ball", char("o"))
    entities = [board.add(ball, at=cell) for cell in next(_positions(count))]
    view: View = Registry.discover().lookup("view", "curses").factory()
    with view:
        for cells in _positions(count):
            for entity, (x, y) in zip(entities, cells, strict=True):
                board.move(entity, (x - entity.x, y - entity.y))
            yield (lambda: show(board.frame())) if composing else partial(show, board.frame())


def _cell_by_cell(count: int, put: Callable[[int, int, str], object], refresh: Step) -> Iterator[Step]:
    def show(old: Cells, new: Cells) -> None:
        for x, y in old:
            put(y, x, " ")
        for x, y in new:
            put(y, x, "o")
        refresh()

    shown: Cells = []
    for cells in _positions(count):
        inside_border = [(x + 1, y + 1) for x, y in cells]
        yield partial(show, shown, inside_border)
        shown = inside_border


def _curses(count: int) -> Iterator[Step]:
    window = curses.initscr()
    window.leaveok(True)
    return _cell_by_cell(count, window.addch, window.refresh)


def _asciimatics(count: int) -> Iterator[Step]:
    from asciimatics.screen import Screen

    screen = Screen.open()
    return _cell_by_cell(count, lambda y, x, text: screen.print_at(text, x, y), screen.refresh)


PAINTERS: dict[str, Callable[[int], Iterator[Step]]] = {
    "AGE": partial(_age, composing=False),
    "AGE composing": partial(_age, composing=True),
    "asciimatics": _asciimatics,
    "curses": _curses,
}


def paint(name: str, count: int, cues: int) -> None:
    for draw in PAINTERS[name](count):
        if not os.read(cues, 1):
            return
        started = time.process_time_ns()
        draw()
        os.write(1, b"%b%d%b" % (TIME_FOLLOWS, time.process_time_ns() - started, TIME_ENDS))


if __name__ == "__main__":
    paint(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
