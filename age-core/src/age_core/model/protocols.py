"""What a plugin's behaviours must look like. They need not inherit from these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from age_core.model.blueprints import Blueprint
from age_core.model.checks import Point, Velocity
from age_core.model.entity import Entity
from age_core.model.hits import Hit
from age_core.model.tick import Tick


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
    """Says what happens when two entities meet. Each rule has its own instance."""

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
