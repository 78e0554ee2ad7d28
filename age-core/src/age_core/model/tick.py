"""What movements and spawn rules are handed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from age_core.model.checks import Point, check_point
from age_core.model.entity import Entity
from age_core.model.placing import FormRequests
from age_core.model.queries import Queries
from age_core.model.shapes import Shape, check_shape
from age_core.model.stage import Stage


class Tick(Queries):
    """The tick that is running, and the board as a behaviour may see it."""

    number: int
    """1 for the first tick, and 0 before it."""
    action: str | None
    """What the player does in this tick."""
    shared: dict[Hashable, Any]
    """One dict for the whole board, in which behaviours can share work. Use your class in the key."""

    def __init__(self, _stage: Stage, _random: Random) -> None:
        self._stage = _stage
        self._forms: FormRequests = {}
        self.random = _random
        self.number = 0
        self.action = None
        self.shared = {}

    def reshape(self, entity: Entity, shape: Shape, *, kicks: Iterable[Point] = ((0, 0),)) -> None:
        """Ask for a new form, at the first of the offsets in `kicks` that fits. Forms change before motion."""
        self._forms[self._own(entity)] = (check_shape(shape), [check_point("a kick", kick) for kick in kicks])

    def scenery_version(self, height: int) -> int:
        """A number that changes whenever something that does not travel comes, goes or changes at `height`."""
        return self._stage.scenery_versions.get(height, 0)
