"""Breadth-first searches outward from the targets, which all chasers of one kind share."""

from __future__ import annotations

from collections import deque

from age_core import Board, Entity, Tick
from age_steering.terrain import OPEN, Terrain

SPOTS_A_TICK = 4000  # more than two screens


class Search:
    """Steps to the nearest goal. It spreads only as far as it is asked to, and can be taken up again."""

    def __init__(self, terrain: Terrain, goals: list[int]) -> None:
        self.steps = dict.fromkeys(goals, 0)
        self.frontier = deque(goals)
        self.allowance = SPOTS_A_TICK
        self._terrain = terrain

    def reaches(self, me: Entity, tick: Tick | Board, wanted: int) -> bool:
        steps, frontier, terrain = self.steps, self.frontier, self._terrain
        ground, row, allowance = terrain.ground, terrain.row, self.allowance
        while wanted not in steps and frontier and allowance:
            allowance -= 1
            spot = frontier.popleft()
            further = steps[spot] + 1
            for near in (spot - 1, spot + 1, spot - row, spot + row):
                if near not in steps and (ground[near] or terrain.survey(me, tick, near)) == OPEN:
                    steps[near] = further
                    frontier.append(near)
        self.allowance = allowance
        return wanted in steps

    def copy(self) -> Search:
        twin = Search(self._terrain, [])
        twin.steps, twin.frontier = self.steps.copy(), self.frontier.copy()
        return twin


class Hunt:
    """One kind of chaser after one set of targets.

    The near search starts again whenever a target moves, and covers `SPOTS_A_TICK` at most. On a bigger board a
    chaser beyond it may ask for the far search, which spreads that much in each tick from where the targets were.
    """

    def __init__(self, me: Entity, terrain: Terrain) -> None:
        self.terrain = terrain
        self.last_used = -1
        self.last_user = me
        self._sighted: list[Entity] = []
        self._sighting: object = None
        self._goals: list[int] = []
        self._near = Search(self.terrain, [])
        self._far: Search | None = None
        self._far_goals: list[int] = []

    def drop_far_search(self) -> None:
        self._far = None

    def resume(self, quarry: list[Entity]) -> None:
        """Answer from now on as a new hunt would. Other targets in the same places may give other goals."""
        if quarry != self._sighted:
            self._sighting = None

    def refresh(self, me: Entity, tick: Tick, terrain: Terrain, quarry: list[Entity]) -> None:
        self.last_used, self.last_user = tick.number, me
        if terrain is not self.terrain:
            self.terrain, self._sighting, self._far = terrain, None, None
        if self._far is self._near:
            self._far = self._near.copy()
        sighting = [(each.x, each.y, each.shape) for each in quarry]
        if sighting != self._sighting:
            self._sighting, self._goals = sighting, self.terrain.goals(me, tick, quarry)
            self._sighted, self._near = quarry, Search(self.terrain, self._goals)
        if self._far is not None:
            self._far.allowance = SPOTS_A_TICK

    def steps_to_go(self, me: Entity, tick: Tick, spot: int, *, look_far: bool) -> dict[int, int] | None:
        """A table that has `spot` in it, or None if no way is known."""
        near = self._near
        if spot in near.steps or near.reaches(me, tick, spot):
            return near.steps
        if not (look_far and near.frontier):
            return None
        if self._far is None:
            # Its first tick would repeat the near search, so it is that search until the next `refresh`.
            self._far, self._far_goals = near, self._goals
        far = self._far
        if far.reaches(me, tick, spot) and far.steps[spot] > 1:
            return far.steps
        if self._far_goals != self._goals and (spot in far.steps or not far.frontier):
            self._far = None  # the trail has gone cold
        return None
