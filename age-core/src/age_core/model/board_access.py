"""What the rest of the core needs of a board, and a game does not.

These are not members, since a program may keep things of its own on a board under such names.
"""

from __future__ import annotations

from age_core.model.base_board import BaseBoard
from age_core.model.dialogs import Dialog
from age_core.model.limits import Point
from age_core.model.players import Players


def dialog_of(board: BaseBoard) -> Dialog | None:
    return board._front_dialog()


def quick_codes(board: BaseBoard) -> bytearray | None:
    display = board._display
    return None if display.drawers or board._dialogs.open else display.canvas.codes(display.camera)


def take_undo_note(board: BaseBoard) -> str:
    """`"skip"`, `"clear"` or nothing, as the game has said since this was last asked."""
    undo_note, board._undo_note = board._undo_note, ""
    return undo_note


def set_ticks(board: BaseBoard, ticks: int) -> None:
    """After an undo `board.ticks` goes on, though the board and its timers have gone back."""
    board._ticks_stood = ticks - board._tick.number
    board._display.said = ()
    board._asked_to_quit = False


def screen_of(board: BaseBoard) -> Point:
    return board._display.size


def take_request_to_quit(board: BaseBoard) -> bool:
    asked, board._asked_to_quit = board._asked_to_quit, False
    return asked


def winner_of(board: BaseBoard) -> int | None:
    """Until a player is added, `board.winner` may be something of the game's own."""
    is_sound = (
        board._state.players.added and type(board.winner) is int and 1 <= board.winner <= len(board._state.players.all)
    )
    return board.winner if is_sound else board._named_winner


def players_of(board: BaseBoard) -> Players:
    return board._state.players
