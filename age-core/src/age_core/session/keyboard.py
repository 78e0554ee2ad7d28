"""Turn keys into one input a tick for each player."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from age_core.engine.input.controls import TEXT, Control, takes_cell, takes_text
from age_core.engine.input.players import IDLE, Input
from age_core.session.settings import Settings
from age_core.session.strokes import Stroke, split_key

_QUEUE_LENGTH = 5
_TYPE_AHEAD = 100  # in real time a stale move is better dropped, but every turn and every letter counts

# A terminal repeats a held key faster than this, and a finger taps slower.
_AUTO_REPEAT_GAP = 0.1
# Once a key is surely being held, a hiccup on the line is not taken for a new press.
_SURELY_HELD_AFTER, _HICCUP = 3, 0.25
# About how long a terminal waits before its first repeat.
_FIRST_REPEAT = 0.5
# No finger taps one key faster than this.
_QUICKEST_TAP = 0.05


@dataclass
class _Down:
    """A key that is down, or is guessed to be."""

    action: str
    until: float
    """When a guess runs out; never, if a release will come."""
    next_repeat: float


class Keyboard:
    """All the players' keys. Each has a queue of their own, so nobody's keys can crowd out another's."""

    def __init__(self, controls: Mapping[str, Control], settings: Settings, *, turn_based: bool) -> None:
        self._controls = controls
        self._settings = settings
        self._turn_based = turn_based
        self._players: dict[int, _PlayerKeys] = {}

    def hear(self, stroke: Stroke, player: int, action: str, now: float, *, accepted: bool, shared: bool) -> None:
        """Take a key. If input is not `accepted`, it waits only if its control does."""
        if player not in self._players:
            self._players = dict(
                sorted({**self._players, player: _PlayerKeys(self._controls, self._settings, self._turn_based)}.items())
            )
        # On a shared keyboard the turn may have passed since the press, and one key's repeats cut off another's.
        for keys in self._players.values() if shared else [self._players[player]]:
            if stroke.kind == "release":
                keys.release(stroke.key)
            elif stroke.kind == "typed":
                keys.cut_off(stroke.key, now)
        if stroke.kind != "release":
            self._players[player].hear(stroke, action, now, accepted)

    def release(self, key: str, only: int | None) -> None:
        for number, keys in self._players.items():
            if only in (None, number):
                keys.release(key)

    def drop_queues(self) -> None:
        for keys in self._players.values():
            keys.drop_queue()

    def keep_last_presses(self) -> None:
        for keys in self._players.values():
            keys.keep_last_press()

    def forget(self) -> None:
        self._players = {}

    def next_due(self, only: int | None, now: float) -> float | None:
        """When anyone, or `only` one player, will next have an action, if no key comes."""
        dues = (keys.next_due(now) for number, keys in self._players.items() if only in (None, number))
        return min((due for due in dues if due is not None), default=None)

    @property
    def is_idle(self) -> bool:
        """Whether no key is waiting or down, as in most ticks."""
        return not self._players or not any(keys._queue or keys._down for keys in self._players.values())

    def next_inputs(self, now: float, *, accepted: bool = True, only: int | None = None) -> dict[int, Input]:
        inputs = {}
        for number, keys in self._players.items():
            if only not in (None, number):
                keys.drop_queue()  # it was meant for a turn that is over
            elif (given := keys.next_input(now, accepted)) is not IDLE:
                inputs[number] = given
        return inputs


class _PlayerKeys:
    """Presses wait in a short queue, in order. Held keys repeat only while it is empty, and take turns."""

    def __init__(self, controls: Mapping[str, Control], settings: Settings, turn_based: bool) -> None:
        self._controls = controls
        self._settings = settings
        self._turn_based = turn_based
        self._queue: deque[Input] = deque()
        self._down: dict[str, _Down] = {}  # by key, in the order of pressing
        self._last_typed = "", -math.inf
        self._quick_repeats = 0
        self._may_be_held = False
        self._pressed_at: dict[str, float] = {}

    def hear(self, stroke: Stroke, action: str, now: float, accepted: bool) -> None:
        control = self._controls[action]
        is_text = stroke.key == TEXT
        if is_text or stroke.at is not None:
            is_new = True
        else:
            is_new = (self._type if stroke.kind == "typed" else self._press)(stroke.key, action, now)
        writes = is_text or any(queued.text is not None for queued in self._queue)
        room = _TYPE_AHEAD if writes or self._turn_based else _QUEUE_LENGTH
        if is_new and (accepted or control.buffered) and len(self._queue) < room:
            at = stroke.at if takes_cell(control) else None
            self._queue.append(Input(action, at=at, text=stroke.text if is_text and takes_text(control) else None))

    def _press(self, key: str, action: str, now: float) -> bool:
        control = self._controls[action]
        if key in self._down and self._down[key].until == math.inf:
            return False
        if control.once:  # a view that is asked for text sends a held letter's press again and again
            last, self._pressed_at[key] = self._pressed_at.get(key, -math.inf), now
            if now - last < 2 * _FIRST_REPEAT:
                return False
        # Where each action is a turn, a game must ask for them to come by themselves.
        repeats = control.repeats and (control.holds or not self._turn_based)
        if repeats or control.holds:
            self._down[key] = _Down(action, math.inf, now + self._settings.repeat_delay if repeats else math.inf)
        return True

    def release(self, key: str) -> None:
        """Whichever modifiers were down at its press."""
        self._pressed_at.clear()
        self._down = {name: down for name, down in self._down.items() if split_key(name)[1] != split_key(key)[1]}

    def _type(self, key: str, action: str, now: float) -> bool:
        """Judge a key from a terminal that reports no releases. Returns False if it is only that terminal's repeat."""
        control = self._controls[action]
        (last_key, last_time), self._last_typed = self._last_typed, (key, now)
        gap = now - last_time
        is_repeat = key == last_key and gap < (
            _HICCUP if self._quick_repeats >= _SURELY_HELD_AFTER else _AUTO_REPEAT_GAP
        )
        self._quick_repeats = self._quick_repeats + 1 if is_repeat else 0
        if not is_repeat:  # a terminal waits before its first repeat, and a finger that taps quickly does not
            self._may_be_held = key == last_key and 2 * _AUTO_REPEAT_GAP <= gap < 2 * _FIRST_REPEAT
        if control.holds:
            self._down = {name: down for name, down in self._down.items() if not self._are_opposed(action, down.action)}
            # A tap and the start of a hold look the same. A run had better be short, and a jump had better be whole.
            lasts = _FIRST_REPEAT if control.once and not is_repeat else self._settings.repeat_tap
            self._down[key] = _Down(action, now + lasts, math.inf)
        if control.once or (control.holds and not control.repeats):
            return not is_repeat
        if any(queued.text is not None for queued in self._queue):
            return True  # such as a backspace among letters
        if self._turn_based and gap > _QUICKEST_TAP and not (is_repeat and self._may_be_held):
            return True
        # A second tap may wait behind the first. More than that would go on acting after the key is let go.
        room = 1 if gap < _AUTO_REPEAT_GAP else 2
        return [queued.action for queued in self._queue][-room:] != [action] * room

    def drop_queue(self) -> None:
        self._queue.clear()

    def keep_last_press(self) -> None:
        """Of those that may wait. A click or a letter was aimed at something that may have gone."""
        plain = [queued for queued in self._queue if queued.at is None and queued.text is None]
        self._queue = deque([queued for queued in plain if self._controls[queued.action or ""].buffered][-1:])

    def cut_off(self, by: str, now: float) -> None:
        """A terminal repeats only the latest key. One that it was repeating is most likely still down."""
        key = self._last_typed[0]
        if key != by and self._quick_repeats and key in self._down and now <= self._down[key].until < math.inf:
            self._down[key].until = now + _FIRST_REPEAT
            self._quick_repeats = 0

    def next_due(self, now: float) -> float | None:
        due = now if self._queue else min((down.next_repeat for down in self._prevailing()), default=math.inf)
        return None if due == math.inf else due

    def next_input(self, now: float, accepted: bool) -> Input:
        if not (self._queue or self._down):
            return IDLE
        if not accepted:  # one that came just too late for the last tick has no more right to wait
            self._queue = deque(queued for queued in self._queue if self._controls[queued.action or ""].buffered)
        taken = IDLE if not accepted else self._queue.popleft() if self._queue else self._repeat(now)
        held = {down.action for down in self._prevailing() if self._controls[down.action].holds and now <= down.until}
        self._down = {key: down for key, down in self._down.items() if now <= down.until}
        if taken.action is not None and self._controls[taken.action].holds:
            # A tap that is shorter than a tick still counts for one.
            held = {action for action in held if not self._are_opposed(action, taken.action)} | {taken.action}
        return Input(taken.action, held, taken.at, taken.text) if held else taken

    def _repeat(self, now: float) -> Input:
        # Of two that are due together, the one that has not just acted.
        down = min(self._prevailing(), key=lambda down: down.next_repeat, default=None)
        if down is None or down.next_repeat > now:
            return IDLE
        down.next_repeat = max(down.next_repeat + self._settings.repeat_interval, math.nextafter(now, math.inf))
        return Input(down.action)

    def _prevailing(self) -> list[_Down]:
        """The keys that are down, but for those that a later one opposes."""
        keys = list(self._down.values())
        return [
            down
            for place, down in enumerate(keys, 1)
            if not any(self._are_opposed(down.action, later.action) for later in keys[place:])
        ]

    def _are_opposed(self, one: str, other: str) -> bool:
        return self._controls[one].opposes == other or self._controls[other].opposes == one
