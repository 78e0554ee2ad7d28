"""Take each of a game's keys to the player whose it is."""

from __future__ import annotations

from collections.abc import Container

from age_core.games.playthrough import Playthrough
from age_core.model.base_board import players_of
from age_core.model.frame import harmless
from age_core.model.limits import MAX_TEXT
from age_core.model.players import Inputs
from age_core.session.keyboard import Keyboard
from age_core.session.keymap import Keymap
from age_core.session.settings import Settings
from age_core.session.strokes import Stroke


class Router:
    """Keys go in, from the shared keyboard (`own` is None) or from a player's own; each tick's inputs come out."""

    def __init__(self, playthrough: Playthrough, settings: Settings) -> None:
        self._playthrough, self._board = playthrough, playthrough.board
        self._players = players_of(playthrough.board)
        self._turn_based = playthrough.game.tick is None
        self.keymap = Keymap(playthrough.name, playthrough.controls, self._players.all, settings)
        self._keyboard = Keyboard(playthrough.controls, settings, turn_based=self._turn_based)
        holders = {player for player, action in self.keymap.shared.values() if self._can_be_held(action)}
        self._owes_advice = len(holders) > 1

    def _can_be_held(self, action: str) -> bool:
        control = self._playthrough.controls[action]
        return control.holds or control.repeats

    def bound(self, own: int | None) -> Container[str]:
        return self.keymap.shared if own is None else self.keymap.own

    def hear(self, stroke: Stroke, own: int | None, now: float, *, waiting: bool) -> str:
        """Take a key that is bound. Returns anything that the players should be told."""
        if len(stroke.text) > MAX_TEXT:
            return f"That text is over the limit of {MAX_TEXT:,} characters"
        placed = self._on_the_board(stroke._replace(text=harmless(stroke.text)))
        if placed is None or (stroke.kind == "paste" and not stroke.text):
            return ""
        turn, accepted = self._players.in_turn(self._board), self._accepts(waiting)
        player, action = self.keymap.shared[stroke.key] if own is None else (own, self.keymap.own[stroke.key])
        if own is None and turn is not None:
            player = turn
        # What comes in a computer's turn, or in a rival's, is not an answer to the next question.
        if stroke.kind == "release" or (turn in (None, player) and (accepted or not self._board.accepts_input)):
            self._keyboard.hear(placed, player, action, now, accepted=accepted, shared=own is None)
        if self._owes_advice and own is None and stroke.kind == "typed" and stroke.at is None:
            self._owes_advice = False
            return "This terminal repeats one key at a time: tap your keys, do not hold"
        return ""

    def _on_the_board(self, stroke: Stroke) -> Stroke | None:
        """With a click's place as a cell of the board; or None, if that is outside the play area."""
        if stroke.at is None:
            return stroke
        (x, y), (left, top), rows = stroke.at, self._board.camera, self._playthrough.frame().play_area
        inside = 1 <= x <= len(rows[0]) and 1 <= y <= len(rows)
        return stroke._replace(at=(left + x - 1, top + y - 1)) if inside else None

    def _accepts(self, waiting: bool) -> bool:
        return waiting if self._turn_based else self._board.accepts_input

    def next_due(self, now: float) -> float | None:
        """When a game that is waiting will have an action, if no key comes."""
        return self._keyboard.next_due(self._players.in_turn(self._board), now)

    def next_inputs(self, now: float, *, waiting: bool) -> Inputs:
        only = self._players.in_turn(self._board)
        return self._keyboard.next_inputs(now, accepted=self._accepts(waiting), only=only) or None

    def forget(self) -> None:
        self._keyboard.forget()
