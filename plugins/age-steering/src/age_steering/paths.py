"""The way that `chase` would go, for a game to ask."""

from __future__ import annotations

import sys

from age_core import AgeError, Board, Entity, Tick, check_point
from age_steering.geometry import TALL, Point
from age_steering.search import Search
from age_steering.terrain import OPEN, Terrain
from age_steering.tiles import Tiles


def path(board: Board | Tick, entity: Entity, to: Point | Entity, *, tile: Point = (1, 1)) -> list[Point] | None:
    """Each place on a shortest way for an entity, by rows and columns, after its own; or None, if there is no way.

    It goes round the scenery that would block it, and takes no notice of what travels. The last place is `to`, or one
    at which it would touch that entity. With a `tile`, the steps are whole tiles, and `to` is any cell of the last.
    """
    if not isinstance(entity, Entity):
        raise AgeError(f"a path is for an entity, not {entity!r}")
    try:
        terrain = Terrain(entity, board, Tiles.under(entity, tile))
    except ValueError as error:
        raise AgeError(str(error)) from None
    if isinstance(to, Entity):
        goals, (x, y) = terrain.goals(entity, board, [to]), (to.x, to.y)
    else:
        x, y = terrain.tiles.last_until(*check_point("to", to))
        goal = terrain.spot(x, y)
        goals = [] if goal is None or terrain.survey(entity, board, goal) != OPEN else [goal]
    search, spot = Search(terrain, goals), terrain.spot(entity.x, entity.y)
    search.allowance = sys.maxsize
    if spot is None or not search.reaches(entity, board, spot):
        return None

    def distance(near: int) -> int:  # so that the way looks like a straight line
        near_x, near_y = terrain.place(near)
        return (near_x - x) ** 2 + ((near_y - y) * TALL) ** 2

    places = []
    for left in reversed(range(search.steps[spot])):
        downhill = [spot + each for each in terrain.strides.values() if search.steps.get(spot + each) == left]
        spot = min(downhill, key=distance)
        places.append(terrain.place(spot))
    return places
