"""What a plugin's behaviours must look like, and the tick that they are handed. They need inherit from nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Set
from random import Random
from typing import Any, Protocol

from age_core.drawing.shapes import Shape, check_shape
from age_core.engine.input.players import Input, InputLike
from age_core.engine.queries import Queries
from age_core.engine.world.blueprints import Blueprint
from age_core.engine.world.collisions import Hit
from age_core.engine.world.entity import Entity
from age_core.engine.world.state import BoardState
from age_core.limits import Point, Velocity, check_point


class Tick(Queries):
    """The tick that is running, and the board as a behaviour may see it."""

    number: int
    """1 for the first tick, and 0 before it."""
    action: str | None
    """What the entity's player does in this tick. For an entity with no player, it is `board.action`."""
    held: Set[str]
    """The actions whose keys that player is holding, of those whose controls have `holds`."""
    shared: dict[Hashable, Any]
    """One dict for the whole board, in which behaviours can share work. Use your class in the key."""
    edition: int
    """The number of the engine's rules: the newest, or that of the recording that is being played."""

    def __init__(self, _state: BoardState, _random: Random) -> None:
        self.edition = _state.edition
        self._state = _state
        self.random = _random
        self.number = 0
        self.action = None
        self.held = frozenset()
        self.shared = {}

    def _seen_by(self, entities: list[Entity]) -> Iterable[Entity]:
        """Go through the entities. While the caller has one, `action` and `held` are those of its player."""
        return self._taking_turns(entities) if self._state.players.own_entities else entities

    def _taking_turns(self, entities: list[Entity]) -> Iterator[Entity]:
        state, before = self._state, (self.action, self.held)
        for entity in entities:
            self._show(state.inputs.get(entity._player or state.speaker))
            yield entity
        self.action, self.held = before

    def _show(self, given: InputLike) -> None:
        if isinstance(given, Input):
            self.action, self.held = given.action, frozenset(given.held)
        else:
            self.action, self.held = given, frozenset()

    def reshape(self, entity: Entity, shape: Shape, *, kicks: Iterable[Point] = ((0, 0),)) -> None:
        """Ask for a new form, at the first of the offsets in `kicks` that fits. Forms change before motion."""
        self._state.forms[self._own(entity)] = (check_shape(shape), [check_point("a kick", kick) for kick in kicks])

    def scenery_version(self, height: int) -> int:
        """A number that changes whenever something that does not travel comes, goes or changes at `height`."""
        return self._state.scenery_versions.get(height, 0)

    def shared_about(self, tag: str) -> dict[Hashable, Any]:
        """As `shared`, but a new dict once an entity with this tag may have come, gone, moved or changed its form."""
        return self._state.shared_by_tag.setdefault(tag, {})


class Movement(Protocol):
    """Says where an entity wants to go. Each entity has its own instance.

    It may also have:

    - `start(me, tick)`, called when the entity joins the board;
    - `travels = False`, if it only animates;
    - `follows_velocity = True`, if its step includes `me.velocity`. An entity has one velocity, so of several such
      in `me.movements` only the last should include it;
    - `player_controlled = True`, to keep the entity inside a view border;
    - `uses_tags` and `uses_actions`, the names that it relies on, so that a misspelt one is caught.
    """

    def step(self, me: Entity, tick: Tick) -> Velocity:
        """Return the `(dx, dy)` wanted in this tick. Fractions carry over."""


class Response(Protocol):
    """Says what happens when two entities meet. Each rule has its own instance.

    It may also have `contact`, a member of `Contact`, to push, to carry, or to make a ledge.
    """

    @property
    def blocks(self) -> bool:
        """Whether the pair is kept from overlapping."""

    def __call__(self, hit: Hit) -> None:
        """React to a hit, without moving anything."""


class SpawnRule(Protocol):
    """Says what an entity gives birth to. It needs only one of its two methods.

    It may also have `start`, `uses_tags` and `uses_actions`, as a `Movement` may.
    """

    def spawn(self, me: Entity, tick: Tick) -> Iterable[tuple[Blueprint, Point]]:
        """Asked each tick for children, each with its offset from `me`."""

    def on_destroy(self, me: Entity, tick: Tick) -> Iterable[tuple[Blueprint, Point]]:
        """Asked once, when `me` is destroyed."""
