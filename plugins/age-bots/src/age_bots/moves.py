"""Which moves a player has, and how one is made in a fork."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from random import Random
from typing import Any

from age_bots.hunches import Hunches, Move
from age_core import AgeError, BoardFacts, Control, Input, Playthrough

_NOT_KEYS = {"click", "rightclick", "text"}
SEEDS = 2**31
_MOST_COMPUTER_TICKS = 1000
_MOST_TRIES = 600


def keyed_moves(controls: Mapping[str, Control]) -> list[Move]:
    """Every action but undo, and but those that need a cell or a text."""
    return [
        Input(action, [action]) if control.holds else action
        for action, control in controls.items()
        if not (control.undoes or (control.keys and _NOT_KEYS.issuperset(control.keys)))
    ]


def check_it_has_moves(play: Any) -> None:
    if keyed_moves(play.controls):
        return
    if not isinstance(play, Playthrough):
        # A game with no controls is all dialogs, at which Enter is a move.
        has_others = play.open_moves is not None or not play.controls
    else:
        has_others = hasattr(play.game, "open_moves")
    if not has_others:
        raise AgeError("this game has no move that is a key: give it an open_moves() that lists its clicks or texts")


def open_moves(play: Playthrough, keyed: list[Move] | None = None) -> list[Move]:
    """What the game says is open, or else its keyed moves. A dialog of which it says nothing gets Enter."""
    ask, has_dialog = getattr(play.game, "open_moves", None), play.dialog is not None
    if ask is None:
        return ["ui.enter"] if has_dialog else keyed or keyed_moves(play.controls)
    moves = checked_moves(ask())
    return ([move for move in moves if action_of(move).startswith("ui.")] or ["ui.enter"]) if has_dialog else moves


def checked_moves(given: object) -> list[Move]:
    moves: list[Any] = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [None]
    if not all(isinstance(move, Move) for move in moves):
        raise AgeError(f"open_moves() must give a list of actions' names or Inputs, not {ascii(given)[:80]}")
    return moves


def action_of(move: Move) -> str:
    return move if isinstance(move, str) else move.action or ""


class Table:
    """Makes moves in the forks of one game, on behalf of the player who is thinking."""

    def __init__(self, play: Playthrough, player: int) -> None:
        self._player, self._keyed = player, keyed_moves(play.controls)
        self._is_alone = len(play.players) == 1
        self._rivals = [each.number for each in play.players if not each.is_computer and each.number != player]
        self.hunches: Hunches | None = None
        """They are of use only where players take turns with no dice."""

    def deal(self, play: Playthrough, seed: int) -> tuple[Playthrough, Random]:
        """A fork with new dice, and more dice for choosing its moves."""
        if self.hunches is not None:
            self.hunches.begin()
        return play.fork(seed=seed % SEEDS), Random(f"moves {seed}")

    def moves(self, fork: Playthrough) -> list[Move]:
        return open_moves(fork, self._keyed)

    def mover(self, fork: Playthrough) -> int:
        return self._in_turn(fork) or self._player

    def all_move_at_once(self, fork: Playthrough) -> bool:
        return bool(self._rivals) and self._in_turn(fork) is None

    def make(self, fork: Playthrough, move: Move, dice: Random) -> bool:
        """Make a move, go on until a person must act again, and return whether it is still the same player's turn.

        Rivals who move at the same time do so at random.
        """
        # The board is stepped, and not the playthrough, since nothing will want this fork's history.
        board = fork.board
        if (mover := self._in_turn(fork)) is not None:
            board.step({mover: move})
        else:
            moves = self.moves(fork) if self._rivals else []
            board.step({**{rival: dice.choice(moves) for rival in self._rivals if moves}, self._player: move})
        for _ in range(_MOST_COMPUTER_TICKS):
            if board.outcome is not None or fork.waiting:
                break
            board.step()
        keeps_turn = board.outcome is None and self._in_turn(fork) == mover
        if self.hunches is not None and mover is not None:
            self.hunches.note(mover - 1, move, keeps_turn=keeps_turn, wins=board.winner == mover)
        return keeps_turn

    def play_on(self, fork: Playthrough, dice: Random, most: int) -> Generator[None, None, int]:
        """Play on, yield after each move, and return how many were made. With hunches, a whole turn counts as one."""
        count = 0
        for _ in range(_MOST_TRIES):
            if count >= most or fork.board.outcome is not None or not (moves := self.moves(fork)):
                return count
            if self.hunches is None:
                self.make(fork, dice.choice(moves), dice)
                count += 1
            else:
                count += not self.make(fork, self.hunches.pick(self.mover(fork) - 1, moves, dice), dice)
            yield
        return most

    def _in_turn(self, fork: Playthrough) -> int | None:
        if self._is_alone:  # In a game with no players, `board.turn` may mean something else.
            return None
        board = fork.board
        return (fork.dialog is not None and BoardFacts(board).dialog_player) or board.turn
