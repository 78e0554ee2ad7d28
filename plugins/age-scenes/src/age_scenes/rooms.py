"""Rooms: one large board, a camera that flips by screens, and sleep for whatever is not in the hero's room."""

from __future__ import annotations

import math
from collections.abc import Iterable

from age_core import AgeError, Board, BoardFacts, Entity, check_point
from age_scenes.steps import brief

Point = tuple[int, int]


class Rooms:
    """Cut a board into rooms the size of its screen. Only the `hero`'s is shown, and only there does anything move.

    A room is named by its column and row, from `(0, 0)`. Entities with a tag in `always_awake` never sleep.
    """

    hero: Entity
    """Whom the camera goes with. It may be set."""

    def __init__(self, board: Board, hero: Entity, *, always_awake: str | Iterable[str] = ()) -> None:
        if not (isinstance(hero, Entity) and hero in board.entities):
            raise AgeError(f"hero must be an entity on this board, not {brief(hero)}")
        (width, height), (across, down) = board.size, board.screen_size
        if width % across or height % down:
            raise AgeError(
                f"a board of {width} by {height} is not a whole number of rooms, each a screen of {across} by {down}: "
                "change its size, or call board.set_screen() first"
            )
        tags = [always_awake] if isinstance(always_awake, str) else list(always_awake)
        for tag in tags:
            board.find(tag)  # This catches one that is misspelt.
        self.hero, self._board, self._always_awake = hero, board, dict.fromkeys(tags)
        self._size, self._last = (across, down), (width // across - 1, height // down - 1)
        self._current = self.room_of(hero)
        self._sleepers: dict[Entity, None] = {}
        self._here: dict[Entity, None] = {}  # those that were awake in this room when it was last looked at
        board.declare(events=["entered_room", "left_room"])
        self._show()
        # The timer shows a new room in the tick of the step. But timers stand still under a dialog, and come too late
        # for an entity that is added between ticks.
        self._timer, self._handle = board.every(1, self._update), board.before_tick(self._update)
        self._update()

    @property
    def current(self) -> Point:
        """The room that is shown."""
        return self._current

    def room_of(self, what: Entity | Point) -> Point:
        """The room that holds a cell, or an entity's centre. What is off the board counts as in the nearest."""
        x, y = map(math.floor, what.centre) if isinstance(what, Entity) else check_point("a cell", what)
        return max(0, min(x // self._size[0], self._last[0])), max(0, min(y // self._size[1], self._last[1]))

    def find(self, tag: str, room: Point | None = None) -> list[Entity]:
        """The entities with this tag in a `room`, or in the current one, oldest first."""
        wanted = self._current if room is None else self._checked(room)
        return [entity for entity in self._board.find(tag) if self.room_of(entity) == wanted]

    def move_hero(self, to: Point) -> bool:
        """Make the hero jump to a cell, and show that room at once. Returns False if something blocks it there."""
        x, y = check_point("to", to)
        has_moved = self._board.move(self.hero, (x - self.hero.x, y - self.hero.y))
        self._update()
        return has_moved

    def _checked(self, room: Point) -> Point:
        column, row = check_point("a room", room)
        if not (0 <= column <= self._last[0] and 0 <= row <= self._last[1]):
            raise AgeError(f"there is no room {(column, row)}: they run from (0, 0) to {self._last}")
        return column, row

    def _show(self) -> None:
        self._board.camera = self._current[0] * self._size[0], self._current[1] * self._size[1]

    def _update(self) -> None:
        if self._timer.cancelled:  # The board has been cleared, though perhaps its handlers were kept.
            self._handle.cancel()
            return
        if (room := self.room_of(self.hero)) != self._current:
            self._enter(room)
        were_here, self._here = self._here, {}
        for entity in BoardFacts(self._board).awake:
            if entity is self.hero or entity.tag in self._always_awake:
                continue
            if self.room_of(entity) == room:
                self._here[entity] = None
                continue
            entity.asleep, self._sleepers[entity] = True, None
            if entity in were_here:
                self._board.emit("left_room", entity)

    def _enter(self, room: Point) -> None:
        way = room[0] - self._current[0], room[1] - self._current[1]
        self._current, self._here = room, {}
        self._show()
        for entity in list(self._sleepers):
            if not entity.alive or entity is self.hero or self.room_of(entity) == room:
                entity.asleep = False
                del self._sleepers[entity]
        self._board.emit("entered_room", self.hero, data=_direction(*way))


def _direction(across: int, down: int) -> str:
    if abs(across) >= abs(down):
        return "right" if across > 0 else "left"
    return "down" if down > 0 else "up"
