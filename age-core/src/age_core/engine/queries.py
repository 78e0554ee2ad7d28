"""What can be asked of a board, and the few things that both games and behaviours may do to it."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

from age_core.drawing.shapes import ROW, Shape, cell_key, check_shape
from age_core.engine.input.players import Input, as_input
from age_core.engine.motion.contact import drop_to_ledge
from age_core.engine.world.blueprints import BORDER, BORDER_TAGS, Blueprint, check_blueprint
from age_core.engine.world.entity import Entity
from age_core.engine.world.grid import under
from age_core.engine.world.names import check_name, is_slip
from age_core.engine.world.state import BoardState, in_order_of_creation
from age_core.errors import AgeError, brief, nearest, unknown
from age_core.limits import MAX_SIDE, Point, check_point, check_whole


class Queries:
    """The part that `Board` and `Tick` have in common."""

    random: Random
    """The seeded generator, from which all chance must come."""

    _state: BoardState

    @property
    def size(self) -> Point:
        """The board's width and height, in cells."""
        return self._state.size

    @property
    def border(self) -> str:
        """`"solid"` or `"view"`."""
        return "solid" if self._state.solid else "view"

    @property
    def entities(self) -> list[Entity]:
        """Everything on the board, oldest first."""
        return list(self._state.entities)

    @property
    def tags(self) -> list[str]:
        """Every tag that has been added or declared, in alphabetical order."""
        return sorted(self._state.names.known["tag"].keys() - BORDER_TAGS)

    def input(self, player: int = 1) -> Input:
        """What a player does in the tick that is running, or did in the last one."""
        state = self._state
        return as_input(state.inputs.get(state.players.check(player)))

    def find(self, tag: str) -> list[Entity]:
        """The entities with this tag, oldest first."""
        state = self._state
        if tag not in state.by_tag:
            state.names.mention("tag", tag)
            state.names.check()
        return list(state.by_tag.get(tag, ()))

    def at(self, x: int, y: int) -> list[Entity]:
        """The entities that cover a cell: the highest first, and among equals the newest."""
        key = cell_key(x, y)
        found: list[Entity] = []
        for layer in self._state.grid.top_down:
            if key in layer:
                found += reversed(in_order_of_creation(layer[key]))
        return found

    def fits(self, what: Entity | Blueprint, at: Point, *, shape: Shape | None = None) -> bool:
        """Whether an entity, or a new one from a blueprint, could be `at` a place, in another `shape` if given."""
        entity = self._subject(what)
        form = entity._shape if shape is None else check_shape(shape)
        return self._state.obstacle(entity, form, *check_point("at", at)) is None

    def blockers(self, what: Entity | Blueprint, at: Point) -> list[Entity]:
        """All that would keep it from being `at` a place: the border if that would, then the oldest first."""
        state, entity, (x, y) = self._state, self._subject(what), check_point("at", at)
        covered = under(entity._layer, entity._shape, cell_key(x, y))
        found = {other for other in covered if other._tag in entity._blocking and other is not entity}
        if state.obstacle(entity, entity._shape, x, y) is state.borders[BORDER]:
            found.add(state.borders[BORDER])
        return in_order_of_creation(found)

    def clearance(self, entity: Entity, direction: Point, *, limit: int = MAX_SIDE) -> int:
        """How many cells an entity could slide in a `direction` such as `(0, 1)`, up to `limit`.

        Straight down, it stops on a ledge too.
        """
        if direction not in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            raise AgeError(f"a direction is one cell along one axis, such as (0, 1), not {brief(direction)}")
        axis, step = abs(direction[1]), cell_key(*direction)
        place = self._own(entity)._place[axis]
        limit = check_whole("limit", limit, 0)
        room = int(min(limit, entity._high[axis] - place if step > 0 else place - entity._low[axis]))
        layer, blocking = entity._layer, entity._blocking
        for offset in entity._shape._edges[step][0] if blocking else ():
            start = entity._key + offset
            for key in filter(layer.__contains__, range(start, start + room * step, step)):
                occupants = layer[key]
                if (occupants[0]._tag in blocking and occupants[0] is not entity) or any(
                    other._tag in blocking and other is not entity for other in occupants[1:]
                ):
                    room = (key - start) // step
                    break
        if step == ROW and self._state.rules.any_contact:
            return drop_to_ledge(self._state.rules, entity, room)
        return room

    def footprints(self, scenery_at: int | None = None) -> list[tuple[str, frozenset[Point], int, int]]:
        """`(tag, offsets, x, y)` for all that has a movement, or for the rest at a height; the offsets are its shape's.

        It is for a bot that reads the whole board in every tick: each is quick to get, and to use as a key. Those at
        a height stay the same for as long as its number in `scenery_versions` does.
        """
        # `travels` cannot tell scenery here: a movement that says it only animates may still shake its entity.
        entities: Iterable[Entity] = self._state.movers
        if self._state.sleepers:
            entities = [*entities, *(thing for thing in self._state.sleepers if thing._step_methods)]
        if scenery_at is not None:
            layer = self._state.grid.layers.get(scenery_at)
            entities = [thing for thing in self._state.entities if thing._layer is layer and not thing._step_methods]
        return [
            (
                thing._tag,
                thing._shape._edges.footprint or thing._shape._find_footprint(),
                thing._place[0],
                thing._place[1],
            )
            for thing in entities
        ]

    def scenery_versions(self) -> dict[int, int]:
        """What `tick.scenery_version` gives, for each height that has had any scenery."""
        return self._state.scenery_versions.copy()

    def remove(self, entity: Entity) -> None:
        """Take an entity away quietly. If a behaviour asks, it goes once all its fellows have been asked."""
        self._state.remove(self._own(entity), destroyed=False)

    def destroy(self, entity: Entity) -> None:
        """Remove an entity, ask its spawn rules what it leaves behind, and emit `destroyed`."""
        self._state.remove(self._own(entity), destroyed=True)

    def emit(self, name: str, first: Entity | None = None, second: Entity | None = None, *, data: Any = None) -> None:
        """Send an event, which reaches its handlers when the tick comes to them. If it has none yet, it is lost."""
        state = self._state
        known = state.names.known["event"]
        if check_name("event", name) not in known:
            unheard = sorted(state.events.handlers.keys() - known)
            if state.names.guesses_are_fatal and name not in unheard and is_slip(name, nearest(name, unheard)):
                raise AgeError(unknown("event", name, state.events.handlers))
            known[name] = None
        if name not in state.events.handlers:
            state.events.unheard[name] = state.ticks_counted
        state.events.post(name, first, second, data=data)

    def _own(self, entity: Entity) -> Entity:
        if not isinstance(entity, Entity) or entity._state is not self._state:
            raise AgeError(f"{brief(entity)} is not an entity of this board")
        return entity

    def _subject(self, what: Entity | Blueprint) -> Entity:
        return self._own(what) if isinstance(what, Entity) else self._state.make(check_blueprint(what), (0, 0))
