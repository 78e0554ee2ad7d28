"""Take each of a game's keys to the player whose it is."""

from __future__ import annotations

import copy
import math
from collections.abc import Collection, Mapping, Sequence

from age_core.drawing.frame import harmless
from age_core.engine.board import Board
from age_core.engine.input.controls import NAMED_KEYS, TEXT, Control
from age_core.engine.input.dialogs import DIALOG_CONTROLS, LINE, Dialog, action_for
from age_core.engine.input.players import Inputs, Player, Players
from age_core.limits import MAX_TEXT, PLAY_HEIGHT, PLAY_WIDTH
from age_core.plugins.protocols import KeyEvent
from age_core.session.keyboard import Keyboard
from age_core.session.keymap import Keymap, feature_of
from age_core.session.settings import Settings
from age_core.session.strokes import Stroke, understand
from age_core.timeline.playthrough import Playthrough

_REPEAT_GAPS = (0.01, 0.1)

# A player needs this long to see that a dialog has opened, and one who is still tapping leaves gaps shorter than this.
_SECONDS_TO_NOTICE, _SECONDS_BETWEEN_TAPS = 0.5, 0.3
# Keys wait through an animation. One that was pressed in a longer wait is not meant for the question after it.
_LONGEST_ANIMATION = 2
_ARROWS = ("left", "right", "up", "down")


class Router:
    """Keys go in, from the shared keyboard (`own` is None) or from a player's own; each tick's inputs come out."""

    def __init__(self, playthrough: Playthrough, settings: Settings, seats: Sequence[Player]) -> None:
        self._seats = seats
        self._playthrough = playthrough
        self._turn_based = playthrough.game.tick is None
        self.keymap = Keymap(playthrough.name, playthrough.controls, seats, settings)
        self._keyboard = Keyboard(playthrough.controls, settings, turn_based=self._turn_based)
        holders = {player for player, action in self.keymap.shared.values() if self._can_be_held(action)}
        self._owes_advice = len(holders) > 1
        self._settings = settings
        self._stream = "", 0.0, 0
        self.dialog: Dialog | None = None
        """The one that was in front at the last `follow_dialog`."""
        self._dialog_keys: Collection[str] = ()
        self._dialog_keyboard = self._keyboard
        self._interrupted_at = -math.inf
        self._moved_at: float | None = None  # None until the first tick since play began or went on
        self._stray_keys: dict[str, float] = {}
        self.features: dict[str, list[str]] = {}
        """What a view should provide now, each with the actions that depend on it. A change makes a new object."""
        self._note_features()
        self.follow_dialog(-math.inf)

    # An undo makes new ones.

    @property
    def _board(self) -> Board:
        return self._playthrough.board

    @property
    def _players(self) -> Players:
        return self._playthrough.board._simulation.players

    def follow_dialog(self, now: float) -> None:
        """Call it after each tick. Keys that were meant for what has gone are dropped, but held ones stay held."""
        dialog = self._playthrough._timeline.simulation.dialog
        if dialog is not self.dialog or (dialog is not None and dialog.keys != self._dialog_keys):
            if dialog is not self.dialog:
                self._dialog_keyboard = Keyboard(DIALOG_CONTROLS, self._settings, turn_based=False)
                self._thin_queues(self.dialog, dialog)
                if not self._turn_based and not (self.dialog is not None and self.dialog.waiting):
                    self._interrupted_at = now
            self.dialog, self._dialog_keys = dialog, () if dialog is None else copy.copy(dialog.keys)
            self._note_features()

    def _thin_queues(self, *dialogs: Dialog | None) -> None:
        """Under a banner that passes by itself, a player is already making the next move. Under a question, not."""
        if self._turn_based or any(dialog is not None and dialog.waiting for dialog in dialogs):
            self._keyboard.drop_queues()
        else:
            self._keyboard.keep_last_presses()

    def _note_features(self) -> None:
        features: dict[str, list[str]] = {feature: [] for feature in map(feature_of, self._dialog_keys) if feature}
        features.update(self.keymap.features())
        if self._board._simulation.display.size != (PLAY_WIDTH, PLAY_HEIGHT):
            features["size"] = []
        if features != self.features:
            self.features = features

    def understand(self, event: KeyEvent, own: int | None, *, is_guest: bool = False) -> Stroke:
        """A dialog has the first claim on a key, and then the game."""
        bound = self.keymap.shared if own is None else self.keymap.guest if is_guest else self.keymap.own
        games = understand(event, bound, {} if is_guest else self.keymap.commands)._replace(from_guest=is_guest)
        is_asked = self.dialog is not None and (own is None or self._board._simulation.dialog_player in (None, own))
        if not is_asked or not (dialogs := understand(event, list(self._dialog_keys), {})).is_bound:
            return games
        if event.kind == "release":  # the game may have been holding that key when the dialog opened
            self._keyboard.release(games.key, own)
        return dialogs._replace(for_dialog=True, is_also_the_games=games.is_bound)

    @property
    def controls(self) -> Mapping[str, Control]:
        if self.dialog is None:
            return self.keymap.controls
        named = (action_for(key) for key in self._dialog_keys if key in NAMED_KEYS)
        return {action: DIALOG_CONTROLS[action] for action in (LINE, *named)}

    def _can_be_held(self, action: str) -> bool:
        control = self._playthrough.controls[action]
        return control.holds or control.repeats

    def hear(self, stroke: Stroke, own: int | None, now: float, *, waiting: bool) -> str:
        """Take a key that is bound. Returns anything that the players should be told."""
        if len(stroke.text) > MAX_TEXT:
            return f"That text is over the limit of {MAX_TEXT:,} characters"
        placed = self._on_the_board(stroke._replace(text=harmless(stroke.text)), own)
        if placed is None or (stroke.kind == "paste" and not stroke.text):
            return ""
        is_held = self._is_streaming(stroke, now)
        turn, accepted = self._players.in_turn(self._board), self._accepts(waiting)
        if stroke.for_dialog:
            asked = self._board._simulation.dialog_player or turn
            if None not in (asked, own) and asked != own and not self._seats[(asked or 1) - 1].is_computer:
                return ""  # the question is for a rival
            # A key that is still down from the game, or from the last dialog, must not dismiss this one unread.
            if not (self._is_stray(stroke, now) or (is_held and stroke.key in ("enter", "space", "escape"))):
                self._hear_for_dialog(placed, now)
            return ""
        actions = self.keymap.guest if stroke.from_guest else self.keymap.own
        player, action = self.keymap.shared[stroke.key] if own is None else (own, actions[stroke.key])
        if own is None and turn is not None:
            player = turn
        # What comes in a computer's turn, or in a rival's, is not an answer to the next question.
        is_in_turn = turn is None or (turn == player and (accepted or not self._seats[turn - 1].is_computer))
        is_a_bots = self._seats[player - 1].is_computer and not self._players.all[player - 1].is_computer
        if stroke.kind == "release" or (is_in_turn and not is_a_bots):
            self._keyboard.hear(placed, player, action, now, accepted=accepted, shared=own is None)
        if self.dialog is not None:
            self._thin_queues(self.dialog)
        elif self._owes_advice and own is None and stroke.kind == "typed" and stroke.at is None:
            self._owes_advice = False
            return "This terminal repeats one key at a time: tap your keys, do not hold"
        return ""

    def _is_streaming(self, stroke: Stroke, now: float) -> bool:
        """Whether a key has been coming at the steady pace of a terminal's auto-repeat."""
        key, last, count = self._stream
        is_next = stroke.kind == "typed" and key == stroke.key and _REPEAT_GAPS[0] < now - last < _REPEAT_GAPS[1]
        self._stream = stroke.key, now, count + 1 if is_next else 0
        return is_next and count > 0

    def _is_stray(self, stroke: Stroke, now: float) -> bool:
        """Whether a key was meant for the real-time game that a dialog has just interrupted. Arrows do no harm."""
        if not (stroke.pressed and stroke.is_also_the_games) or stroke.key in _ARROWS:
            return False
        name = stroke.text or stroke.key
        is_still_tapped = now < self._stray_keys.get(name, -math.inf) + _SECONDS_BETWEEN_TAPS
        if is_stray := is_still_tapped or now < self._interrupted_at + _SECONDS_TO_NOTICE:
            self._stray_keys[name] = now
        return is_stray

    def _hear_for_dialog(self, stroke: Stroke, now: float) -> None:
        if len(stroke.key) == 1:
            stroke = stroke._replace(key=TEXT, text=stroke.key)
        self._dialog_keyboard.hear(stroke, 1, action_for(stroke.key), now, accepted=True, shared=True)

    def _on_the_board(self, stroke: Stroke, own: int | None) -> Stroke | None:
        """With a click's place as a cell of the board; or None, if that is outside the play area."""
        if stroke.at is None:
            return stroke
        with self._board._simulation.seen_by(own):
            (x, y), (left, top), (columns, rows) = stroke.at, self._board.camera, self._board._simulation.display.size
        inside = 1 <= x <= columns and 1 <= y <= rows
        return stroke._replace(at=(left + x - 1, top + y - 1)) if inside else None

    def _accepts(self, waiting: bool) -> bool:
        return waiting if self._turn_based else self._board.accepts_input

    def next_due(self, now: float) -> float | None:
        """When a game that is waiting will have an action, if no key comes."""
        if self.dialog is not None:
            return self._dialog_keyboard.next_due(None, now)
        return self._keyboard.next_due(self._players.in_turn(self._board), now)

    def next_inputs(self, now: float, *, waiting: bool) -> Inputs:
        if waiting or self._moved_at is None:
            self._moved_at = now
        elif self._turn_based and self._board.accepts_input and now - self._moved_at > _LONGEST_ANIMATION:
            self._keyboard.drop_queues()
        if self.dialog is not None:
            return self._dialog_keyboard.next_inputs(now).get(1)
        if self._keyboard.is_idle:
            return None
        only = self._players.in_turn(self._board)
        return self._keyboard.next_inputs(now, accepted=self._accepts(waiting), only=only) or None

    def forget(self) -> None:
        self._moved_at = None
        self._keyboard.forget()
        self._dialog_keyboard.forget()
