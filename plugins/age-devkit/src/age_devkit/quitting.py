"""Notice `board.quit()`. A `Playthrough` plays on after it, into states that no player could reach."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch
from weakref import WeakSet

from age_core import Board

_have_quit: WeakSet[Board] = WeakSet()


@contextmanager
def noticing_quits() -> Iterator[None]:
    """On the class, since a title menu takes the method in `setup`, before a check can reach the board."""
    quit_for_real = Board.quit

    def note(board: Board) -> None:
        _have_quit.add(board)
        quit_for_real(board)

    with patch.object(Board, "quit", note):
        yield


def has_quit(board: Board) -> bool:
    return board in _have_quit
