"""The course of play in one well, in any mode: deal, fall, lock, clear, and deal again."""

from abc import ABC, abstractmethod
from random import Random

from age_core import Board, Event, Sound
from age_game_tetris import effects, sounds
from age_game_tetris.bag import Bag
from age_game_tetris.falling import FallingPiece, has_room
from age_game_tetris.options import Options
from age_game_tetris.panels import Panels
from age_game_tetris.scoring import DROP_POINTS, Award, Tally
from age_game_tetris.well import Well


class Course(ABC):
    """A mode says what follows a lock, and what it means to go out."""

    def __init__(self, board: Board, options: Options, random: Random, well: Well, panels: Panels) -> None:
        self._board = board
        self._mode = options.mode
        self._panels = panels
        self._player = well.player
        self._is_heard = well.player is None or not board.players[well.player - 1].is_computer
        self.well = well
        self.tally = Tally(level=options.level)
        self.bag = Bag(random, options.queue.upper())
        self.piece: FallingPiece | None = None  # there is none while a clear flashes
        self.held: str | None = None
        self.may_hold = True
        for action in ("cw", "ccw", "hold"):
            board.on_action(action, self._hear)
        board.every(1, self._after_motion)
        panels.show_tally(self.tally)
        self._deal()

    @abstractmethod
    def _locked(self, award: Award, emptied: list[int]) -> None:
        """Go on from a piece that has locked, and emptied these rows."""

    @abstractmethod
    def _go_out(self) -> None:
        """The stack has reached the top."""

    def _cue(self, sound: Sound) -> None:
        """Each player hears their own well. A computer's is silent, or it would be taken for the player's."""
        if self._is_heard:
            self._board.cue(sound, to=self._player)

    def _deal(self) -> None:
        self.may_hold = True
        self._enter(self.bag.deal())

    def _enter(self, letter: str) -> None:
        self._letter = letter
        self._panels.show_next(self.bag.coming)
        if self.held:
            self._panels.show_hold(self.held, spent=not self.may_hold)
        if has_room(self._board, self.well, letter):
            self.piece = FallingPiece(self._board, self.well, letter, self.tally.level)
        else:
            self._go_out()

    def _hear(self, event: Event) -> None:
        if self._player is None or event.player == self._player:
            self._turn_or_hold(event.name)

    def _turn_or_hold(self, action: str) -> None:
        if self.piece is None:
            return
        if action != "hold":
            if self.piece.turn(1 if action == "cw" else -1):
                self._cue(sounds.TURN)
        elif self.may_hold:
            self._cue(sounds.HOLD)
            self._put_away(self.piece)
            letter, self.held, self.may_hold = self.held or self.bag.deal(), self._letter, False
            self._enter(letter)

    def _put_away(self, piece: FallingPiece) -> None:
        piece.remove()
        self.piece = None

    def _after_motion(self) -> None:
        piece = self.piece
        if piece is None:
            return
        if not piece.entity.alive:  # a behaviour that the player swapped in has destroyed it
            self._put_away(piece)
            self._deal()
            return
        action = self._board.action if self._player is None else self._board.input(self._player).action
        if action in DROP_POINTS:
            self.tally.score += piece.drop_points(action)
            self._panels.show_tally(self.tally)
        elif action is not None and piece.has_shifted:
            self._cue(sounds.SHIFT)
        if piece.follow(action):
            self._lock(piece, was_slammed=action == "drop")

    def _lock(self, piece: FallingPiece, *, was_slammed: bool) -> None:
        well = self.well
        cells, spin = piece.cells(), piece.spin()
        self._put_away(piece)
        well.fill(cells, piece.letter)
        if all(row < 0 for _, row in cells):
            self._go_out()
            return
        emptied = well.take_full_rows()
        award = self.tally.lock(len(emptied), spin, all_clear=well.is_empty())
        for sound in sounds.of_a_lock(award, was_slammed=was_slammed):
            self._cue(sound)
        for effect in effects.of_a_clear(well.left, emptied, award) if emptied else ():
            self._board.cue(effect)
        self._locked(award, emptied)

    def report(self) -> dict[str, object]:
        return {
            "mode": self._mode,
            "score": self.tally.score,
            "lines": self.tally.lines,
            "level": self.tally.level,
            "pieces": self.tally.pieces,
            "piece": self._letter,
            "hold": self.held,
            "next": self.bag.coming,
            "field": self.well.picture(),
        }


def in_a_sentence(words: list[str]) -> str:
    return ", ".join(words).capitalize().replace("t-spin", "T-spin")
