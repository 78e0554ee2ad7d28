"""The step that walks an entity somewhere, round whatever blocks it.

age-steering's `path` takes no notice of what travels, and in a scene it is most often the hero who is in the way. So
this has a search of its own, which asks the board what fits now, and is made again when something steps into the way.
"""

from __future__ import annotations

import heapq
from dataclasses import dataclass

from age_core import AgeError, Board, Entity, check_number, check_point, check_whole
from age_scenes.steps import Run, Stage, Step, brief

Point = tuple[int, int]

_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_MOST_PLACES = 4_000  # in one search; beyond a view border there is no end to them
_MOST_SEARCHES = 20  # in one walk, so that it always ends and the player gets the keys back
_NEARLY_ONE = 1 - 1e-9


def walk(entity: Entity, to: Point | Entity, *, speed: float = 0.5, tile: Point = (1, 1)) -> Step:
    """Walk by the shortest way to a cell, or up to an entity; or if there is no way, as near as can be.

    `speed` is in tiles a tick. Meanwhile the walker's own movements take it nowhere.
    """
    if not isinstance(entity, Entity):
        raise AgeError(f"only an entity can walk, not {brief(entity)}")
    if not check_number("speed", speed, 0, 1_000):
        raise AgeError("speed must be more than 0")
    width, height = (check_whole("a tile's size", side, 1, 1_000) for side in check_point("tile", tile))
    return _Walk(entity, to if isinstance(to, Entity) else check_point("to", to), speed, (width, height))


@dataclass(frozen=True)
class _Walk(Step):
    entity: Entity
    to: Point | Entity
    speed: float
    tile: Point

    def _begin(self, stage: Stage) -> Run:
        return _Walking(self, stage)


class _Walking(Run):
    def __init__(self, step: _Walk, stage: Stage) -> None:
        self._step, self._stage = step, stage
        self._way: list[Point] = []  # The next place is the last.
        self._place = step.entity.x, step.entity.y
        self._searches = 0
        self._credit = 0.0

    def advance(self, ticks: int) -> bool:
        entity, board = self._step.entity, self._stage.board
        self._credit += ticks * self._step.speed
        while entity.alive and self._has_a_way():
            if self._credit < _NEARLY_ONE and not self._stage.is_skipping:
                entity.asleep = entity.travels  # One that only animates may as well go on doing so.
                return False
            x, y = self._way.pop()
            if board.move(entity, (x - entity.x, y - entity.y)):
                self._place, self._credit = (x, y), self._credit - 1
            else:
                self._way = []
        self.interrupt()
        return True

    def _has_a_way(self) -> bool:
        entity = self._step.entity
        if not self._way or self._place != (entity.x, entity.y):  # It has been stopped, or something else has moved it.
            self._searches += 1
            self._place = entity.x, entity.y
            self._way = _search(self._stage.board, self._step) if self._searches <= _MOST_SEARCHES else []
        return bool(self._way)

    def interrupt(self) -> None:
        self._step.entity.asleep = False


def _search(board: Board, step: _Walk) -> list[Point]:
    """Search by A*, and return the way, last place first. If none arrives, it is the way to the nearest place."""
    entity, to, (width, height) = step.entity, step.to, step.tile
    start = entity.x, entity.y
    touching: set[Point] = set()  # the places at which the walker would overlap an entity that is its goal
    if isinstance(to, Entity):
        touching = {(x - dx, y - dy) for x, y in to.cells for dx, dy, *_ in entity.shape.cells}
        to = round(to.centre[0] - entity.centre[0] + entity.x), round(to.centre[1] - entity.centre[1] + entity.y)
    goal_x, goal_y = to

    def tiles_left(x: int, y: int) -> int:
        return abs(goal_x - x) // width + abs(goal_y - y) // height

    nearest = tiles_left(*start), start
    came_from: dict[Point, Point] = {}
    frontier = [(nearest[0], nearest[0], 0, start, start)]
    while frontier and len(came_from) < _MOST_PLACES:
        length, left, _, (x, y), before = heapq.heappop(frontier)
        if (x, y) in came_from:
            continue
        came_from[x, y] = before
        strides = [[(x + dx * n, y + dy * n) for n in range(1, (width if dx else height) + 1)] for dx, dy in _WAYS]
        has_arrived = not left or any(stride[-1] in touching for stride in strides)
        if has_arrived or left < nearest[0]:
            nearest = left, (x, y)
        if has_arrived:
            break
        for order, stride in enumerate(strides):
            if (place := stride[-1]) not in came_from and all(board.fits(entity, cell) for cell in stride):
                further = tiles_left(*place)
                heapq.heappush(frontier, (length - left + 1 + further, further, order, place, (x, y)))
    way, place = [], nearest[1]
    while place != start:
        way.append(place)
        place = came_from[place]
    return way
