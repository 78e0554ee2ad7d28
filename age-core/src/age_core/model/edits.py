"""What a game can do to a board's entities and rules, and a behaviour cannot."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from age_core.model.blueprints import BehaviourLike, Blueprint, as_behaviours, check_blueprint
from age_core.model.collisions import any_blocks, note
from age_core.model.entity import Entity
from age_core.model.errors import AgeError, brief
from age_core.model.grid import under
from age_core.model.levels import Legend, check_room, early_starters, read_legend, read_level
from age_core.model.limits import (
    MAX_SIDE,
    Point,
    Velocity,
    check_pair,
    check_point,
    check_velocity,
    check_whole,
)
from age_core.model.names import check_name
from age_core.model.placing import jump
from age_core.model.queries import Queries
from age_core.model.shapes import Shape, check_shape


class Edits(Queries):
    """The part of `Board` that needs only its state: it checks what it is given, and knows nothing of time."""

    def add(
        self, blueprint: Blueprint, at: Point, *, velocity: Velocity | None = None, player: int | None = None
    ) -> Entity:
        """Put a new entity on the board. A `velocity` replaces the one that its movements start it with.

        With a `player`, its behaviours see that player's input.
        """
        if velocity is None:
            return self._add(blueprint, at, player, start=True)
        velocity = check_velocity("velocity", velocity)
        entity = self._add(blueprint, at, player, start=True)
        entity._velocity = velocity
        return entity

    def _add(self, blueprint: Blueprint, at: Point, player: int | None, *, start: bool) -> Entity:
        state = self._state
        entity = state.make(check_blueprint(blueprint), check_point("at", at))
        if player is not None:
            entity.player = player
        obstacle = state.obstacle(entity, entity._shape, entity.x, entity.y)
        if obstacle is not None:
            width, height = state.size
            what = repr(obstacle) if obstacle in state.entities else f"the border of the {width} by {height} board"
            raise AgeError(f"cannot add {entity.tag!r} at ({entity.x}, {entity.y}): it is blocked by {what}")
        state.admit(entity, start=start)
        return entity

    def add_level(
        self,
        drawing: str | Sequence[str],
        legend: Legend,
        at: Point = (0, 0),
        *,
        cell: Point = (1, 1),
        together: bool = False,
        dedent: bool = True,
        player: int | None = None,
    ) -> list[Entity]:
        """Add an entity for each character of a drawing. Spaces and dots are empty unless the legend has them.

        The drawing may be a list of rows. In the legend, a character may have a list of blueprints, or None.
        `cell` is the width and height that one character stands for: `(2, 1)` looks square. Behaviours start as
        their entities are added, in reading order; or with `together`, once all are there. `dedent` is as for `art`,
        though a list is never dedented; and so are tabs, unless the legend has the tab.
        """
        width, height = (check_whole("a cell's size", side, 1, MAX_SIDE) for side in check_pair("cell", cell))
        left, top = check_point("at", at)
        blueprints = read_legend(legend)
        drawn = read_level(drawing, blueprints, dedent=dedent)
        placed = [(blueprint, (left + x * width, top + y * height)) for blueprint, (x, y) in drawn]
        state = self._state
        self.declare(*(each for several in blueprints.values() for each in several))
        if state.solid:
            check_room(placed, state.size)
        entities = [self._add(blueprint, place, player, start=not together) for blueprint, place in placed]
        for entity in entities if together else ():
            if entity.alive:
                state.start_behaviours(entity)
        for early, late in () if together else early_starters(entities):
            state.names.doubt(f"{early!r} starts before {late!r} is on the board: give add_level together=True.")
        return entities

    def declare(self, *blueprints: Blueprint, events: Iterable[str] = ()) -> None:
        """Make known the blueprints and events that come later, so that their names can be checked now."""
        for blueprint in blueprints:
            self._state.factory.declare(check_blueprint(blueprint))
        if isinstance(events, str):
            raise AgeError(f"give events in a list, not as {brief(events)} alone")
        self._state.names.known["event"].update(check_name("event", each) for each in events)

    def move(self, what: Entity | Iterable[Entity], by: Point) -> bool:
        """Make an entity, or a group as one, jump `by` an offset. Returns False, moving none, if any is blocked."""
        group = what if isinstance(what, Iterable) and not isinstance(what, str) else [what]
        return jump(self._state, [self._changeable(entity) for entity in group], check_point("by", by))

    def reshape(self, entity: Entity, shape: Shape, *, kicks: Iterable[Point] = ((0, 0),)) -> Point | None:
        """Change a form now, at the first offset in `kicks` that fits. Returns that offset, or None if none does."""
        state, (x, y) = self._state, self._changeable(entity)._place
        check_shape(shape)
        for given in kicks:  # as `first_kick_that_fits` does, but checking only those that it comes to
            dx, dy = kick = check_point("a kick", given)
            if state.obstacle(entity, shape, x + dx, y + dy) is None:
                state.rearrange({entity: (shape, kick)})
                return kick
        return None

    def become(self, entity: Entity, blueprint: Blueprint) -> bool:
        """Give an entity another blueprint's tag, shape, health and behaviours, which start afresh.

        It keeps its place, player, data and age. Returns False, and changes nothing, if it would not fit there.
        """
        state = self._state
        model = state.make(check_blueprint(blueprint), (self._changeable(entity).x, entity.y))
        if state.obstacle(model, model._shape, entity.x, entity.y, ignoring=(entity,)) is not None:
            return False
        state.become(entity, model)
        return True

    def _changeable(self, entity: Entity) -> Entity:
        state = self._state
        if state.freeze.active:
            raise AgeError("a response cannot move or reshape anything: put it off with board.after(0, ...)")
        if (type(entity) is not Entity or entity not in state.entities) and self._own(entity) not in state.entities:
            raise AgeError(f"{entity!r} is not on the board")
        return entity

    def collide(self, first: str, second: str, *responses: BehaviourLike, emit: str | None = None) -> None:
        """Say what happens when two tags meet: the `responses` run, and the event `emit` is sent."""
        state = self._state
        state.names.mention("tag", first)
        state.names.mention("tag", second)
        if emit is not None:
            check_name("event", emit)
        if not responses and emit is None:
            raise AgeError(f"the rule for {first!r} and {second!r} needs a response, or an event to emit")
        built = [state.factory.build(each) for each in as_behaviours("response", responses)]
        if state.factory.mods.replaces_responses(first, second):
            built = []
        overlapping = self._overlapping(first, second)
        if overlapping and any_blocks(built):
            a, b = overlapping[0]
            raise AgeError(f"{first!r} and {second!r} cannot be made to block: {a!r} already overlaps {b!r}")
        if second not in state.rules.pairs_of(first):
            for a, b in overlapping:
                note(state.new_overlaps, a, b, 0, 0)
        state.rules.add(first, second, built, emit)
        state.names.note_rule(first, second)
        state.raise_scenery_versions()
        if emit is not None:
            state.names.known["event"].add(emit)

    def _overlapping(self, first: str, second: str) -> list[tuple[Entity, Entity]]:
        return [
            (a, b)
            for a in self._state.by_tag.get(first, ())
            for b in under(a._layer, a._shape, a._key)
            if b._tag == second and b is not a
        ]
