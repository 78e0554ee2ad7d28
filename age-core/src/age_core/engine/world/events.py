"""Events and timers: the two ways in which a board calls a game."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from age_core.engine.world.entity import Entity
from age_core.errors import AgeError
from age_core.limits import Point

if TYPE_CHECKING:
    from age_core.engine.board import Board

DESTROYED = "destroyed"
DESPAWNED = "despawned"
SPAWNED = "spawned"
SPAWN_BLOCKED = "spawn_blocked"

_FIRST_SWEEP = 64


@dataclass(slots=True, eq=False)
class Event:
    """What a handler is called with."""

    name: str
    """The event's name, or the action's."""
    board: Board
    """The board on which it happened."""
    _first: Entity | None = None
    _second: Entity | None = None
    normal: Point = (0, 0)
    """For a hit, the direction from `second` towards `first`."""
    data: Any = None
    """Whatever was given to `emit`."""
    at: Point | None = None
    """For an action, the board cell that was clicked."""
    text: str | None = None
    """For an action, what was typed."""
    _player: int | None = None

    @property
    def player(self) -> int | None:
        """Who took the action; or for any other event, the player of `first`, if it has one."""
        return self._player if self._first is None else self._first._player

    @property
    def first(self) -> Entity:
        """Whom it is about: in a hit, the entity with the rule's first tag."""
        return self._present(self._first, "first")

    @property
    def second(self) -> Entity:
        """The other party: the second tag of a hit, the parent of a spawn, or what blocked one."""
        return self._present(self._second, "second")

    def _present(self, entity: Entity | None, place: str) -> Entity:
        if entity is None:
            raise AgeError(f"the event {self.name!r} has no {place} entity")
        return entity


Handler = Callable[[Event], object]


class Handle:
    """A rule, a handler or a drawing callback that is in force."""

    __slots__ = ("_table",)

    def __init__(self, _table: dict[Handle, Any], _entry: object) -> None:
        self._table = _table
        _table[self] = _entry

    def cancel(self) -> None:
        """End it now. It is safe to cancel twice, or after the board has been cleared."""
        self._table.pop(self, None)


class Events:
    """Events wait here until the tick reaches its handlers."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.handlers: dict[str, dict[Handle, tuple[Handler, str | None]]] = {}
        self.waiting: deque[Event] = deque()
        self.unheard: dict[str, int] = {}  # the tick in which each event was last emitted with no handler

    def post(
        self,
        name: str,
        first: Entity | None = None,
        second: Entity | None = None,
        normal: Point = (0, 0),
        data: Any = None,
    ) -> None:
        if name in self.handlers:
            self.waiting.append(Event(name, self._board, first, second, normal, data))

    def clear(self, keep_rules: bool) -> None:
        self.handlers = dict(self.handlers) if keep_rules else {}
        self.waiting.clear()
        self.unheard.clear()

    def deliver_next(self) -> None:
        event = self.waiting.popleft()
        handlers = self.handlers
        for handle, (handler, tag) in tuple((listening := handlers[event.name]).items()):
            if self.handlers is not handlers:  # An earlier handler has cleared the board.
                return
            if handle in listening and (tag is None or (event._first is not None and event._first._tag == tag)):
                handler(event)


class Timer:
    """A call that is waiting, made by `board.after` or `board.every`."""

    __slots__ = ("_callback", "_period")

    def __init__(self, _callback: Callable[[], object], _period: int) -> None:
        self._callback: Callable[[], object] | None = _callback
        self._period = _period

    def cancel(self) -> None:
        """Make no more calls. It is safe to cancel twice, or after the call."""
        self._callback = None

    @property
    def cancelled(self) -> bool:
        """Whether it has been cancelled, or the board was cleared while it waited."""
        return self._callback is None


class Timers:
    def __init__(self) -> None:
        self.queue: list[tuple[int, int, Timer]] = []  # a heap, by tick and then by order of creation
        self._made = 0
        self._sweep_at = _FIRST_SWEEP

    def add(self, due: int, callback: Callable[[], object], period: int = 0) -> Timer:
        timer = Timer(callback, period)
        self._made += 1
        heapq.heappush(self.queue, (due, self._made, timer))
        if len(self.queue) >= self._sweep_at:
            # A cancelled timer would otherwise stay until it is due, which may be never.
            self.queue[:] = sorted(entry for entry in self.queue if entry[2]._callback is not None)
            self._sweep_at = max(_FIRST_SWEEP, 2 * len(self.queue))
        return timer

    def clear(self) -> None:
        while self.queue:
            self.queue.pop()[2].cancel()

    def mark(self) -> int:
        return self._made

    def fire_one_since(self, mark: int, number: int) -> bool:
        """Fire the first timer that is due by tick `number` and was made after a mark, and say if there was one.

        It need not be queued again, since a repeating timer is never due in the tick that made it.
        """
        entry = min((timed for timed in self.queue if timed[0] <= number and timed[1] > mark), default=None)
        if entry is not None:
            self.queue.remove(entry)
            heapq.heapify(self.queue)
            if entry[2]._callback is not None:
                entry[2]._callback()
        return entry is not None

    def fire_next(self) -> None:
        due, order, timer = heapq.heappop(self.queue)
        if timer._callback is not None:
            if timer._period:
                heapq.heappush(self.queue, (due + timer._period, order, timer))
            timer._callback()
