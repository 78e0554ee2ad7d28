"""The state of a board, and the only ways in which an entity joins it, changes on it or leaves it.

An entity is listed in several places: the grid, `entities`, `by_tag`, and perhaps `movers`, `spawners` and `outside`.
These methods keep them in step. They run no handler and no response. What follows from a change is left in
`new_overlaps`, `pending_on_destroy` or `events`, for the tick to settle.
"""

from __future__ import annotations

import math
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from age_core.drawing.shapes import ROW, Shape, cell_key, char
from age_core.engine.input.players import InputLike, Players
from age_core.engine.world.blueprints import BORDER, BORDER_TAGS, Blueprint
from age_core.engine.world.collisions import Meetings, Rules, note
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import DESTROYED, Events, Timers
from age_core.engine.world.factory import BehaviourFactory
from age_core.engine.world.grid import Grid, under
from age_core.errors import AgeError
from age_core.limits import MAX_ENTITIES, Point

if TYPE_CHECKING:
    from age_core.engine.board import Board
    from age_core.engine.motion.placing import FormRequests
    from age_core.engine.tick import Tick

_NO_LOW, _NO_HIGH = (-math.inf, -math.inf), (math.inf, math.inf)

_ID = attrgetter("_id")

_FROM_THE_BLUEPRINT = (
    *("_blueprint", "_tag", "_shape", "_health", "_visible", "_x_first", "_confined", "_layer", "_pairs", "_blocking"),
    *("_movements", "_step_methods", "_spawn_rules", "_travels", "_velocity", "_remainder"),
)

EntitySet = dict[Entity, None]  # a set that keeps the order of creation


class Freeze:
    """While behaviours are being asked, all must see the same board: nothing moves, and removals wait."""

    __slots__ = ("_state", "active")

    def __init__(self, state: BoardState) -> None:
        self._state = state
        self.active = False

    def __enter__(self) -> None:
        self.active = True

    def __exit__(self, *_: object) -> None:
        self.active = False
        if self._state.pending_removals:
            self._state.apply_removals()


class BoardState:
    tick: Tick  # The simulation sets it, since the two refer to each other.

    def __init__(self, board: Board, size: Point, solid: bool, factory: BehaviourFactory, edition: int) -> None:
        self.board = board
        self.edition = edition
        self.factory = factory
        self.names = factory.names
        self.events = Events(board)
        self.timers = Timers()
        self.players = Players()
        self.inputs: Mapping[int, InputLike] = {}  # of the latest tick
        self.speaker = 1  # the player whose input stands for the board's
        self.freeze = Freeze(self)
        self.ticks_counted = 0  # ticks that have come as far as their despawns
        self.scenery_versions: dict[int, int] = {}
        self.pending_removals: dict[Entity, bool] = {}  # True if destroyed, not just removed
        self.has_secrets = False
        self.secrets: dict[Entity, tuple[int, bool]] = {}
        """For each entity that only one player sees: that player, and whether it is visible to them."""
        self._made = 0
        self._begin(size, solid, None)

    def _begin(self, size: Point, solid: bool, kept_rules: Rules | None) -> None:
        """Make all that `clear` makes again."""
        self.size, self.solid = size, solid
        self.grid, self.rules = Grid(), kept_rules or Rules()
        self.entities: EntitySet = {}
        self.by_tag: dict[str, EntitySet] = {}
        self.movers: EntitySet = {}
        self.spawners: EntitySet = {}
        self.sleepers: EntitySet = {}  # They are in neither of those two, and so cost a tick nothing.
        self.outside: EntitySet = {}  # those that may be beyond a view border
        self.pending_on_destroy: list[Entity] = []  # destroyed, with spawn rules yet to be asked
        self.new_overlaps: Meetings = {}  # pairs that came to overlap without a step
        self.forms: FormRequests = {}
        self.shared_by_tag: dict[str, dict[Hashable, Any]] = {}
        self.borders = {tag: self._border(tag) for tag in BORDER_TAGS}
        for _, (first, second), behaviour, _ in () if kept_rules else self.factory.mods.rules:
            self.rules.add(first, second, [self.factory.make(behaviour)], None)

    def clear(self, size: Point, solid: bool, keep_rules: bool) -> None:
        """Forget all but the names. The events and timers stay the same objects, as a running tick holds them."""
        for entity in self.entities:
            entity._alive = False
            entity._alone = ()
        self.raise_scenery_versions()
        self.events.clear(keep_rules)
        self.timers.clear()
        self._begin(size, solid, self.rules if keep_rules else None)

    def confidant(self, player: int | None) -> int | None:
        """Check the player for whom alone something is meant."""
        if player is not None and not self.has_secrets:
            raise AgeError("all players see one screen: call board.keep_secrets() in setup to give each their own")
        return None if player is None else self.players.check(player)

    def _border(self, tag: str) -> Entity:
        self._made += 1
        border = Entity(self, self._made, _border_blueprint(tag), (-1, -1))
        border._layer, border._low, border._high = {}, _NO_LOW, _NO_HIGH  # in no cell, but safe to ask about
        return border

    def make(self, blueprint: Blueprint, at: Point) -> Entity:
        """A new entity with behaviours of its own, not yet on the board."""
        self._made += 1
        entity = Entity(self, self._made, blueprint, at)
        entity._layer = self.grid.layer(blueprint.height)
        self.factory.attach_behaviours(entity)
        entity._confined = entity._confined or self.solid
        return entity

    def admit(self, entity: Entity, *, start: bool = True) -> None:
        """Put on the board a new entity that is known to fit."""
        if len(self.entities) >= MAX_ENTITIES:
            raise AgeError(f"a board holds {MAX_ENTITIES:,} entities at most; no room for another {entity._tag!r}")
        self.entities[entity] = None
        for entities in self._sets_for(entity):
            entities[entity] = None
        self._put(entity)
        for other in self.partners(entity) if entity._pairs else ():
            note(self.new_overlaps, entity, other, 0, 0)
        if start and (entity._movements or entity._spawn_rules):
            self.start_behaviours(entity)

    def start_behaviours(self, entity: Entity) -> None:
        tick = self.tick
        for starter in tick._seen_by([entity]):
            for behaviour in starter._movements + starter._spawn_rules:
                if hasattr(behaviour, "start"):
                    behaviour.start(starter, tick)

    def rearrange(self, changes: Mapping[Entity, tuple[Shape, Point]]) -> None:
        """Give each entity a shape and an offset that are known to fit."""
        before = (
            {entity: self.partners(entity) for entity in changes if entity._pairs} if self.rules.any_passing else {}
        )
        for entity, (shape, (dx, dy)) in changes.items():
            # A panel or a twinkling star need only be repainted. It has no rules, so its order in a cell cannot matter.
            if not (dx or dy or entity._pairs) and _have_one_outline(shape, entity._shape):
                self.grid.repaint(entity, shape)
                self.watch_for_leaving(() if entity._confined else (entity,))
                self._note_change(entity)
                continue
            self.grid.lift(entity)
            entity._shape = shape
            if dx or dy:
                entity._place = [entity._place[0] + dx, entity._place[1] + dy]
                entity._key += cell_key(dx, dy)
            self._put(entity)
        for entity, partners in before.items():
            for other in self.partners(entity):
                if other not in partners:
                    note(self.new_overlaps, entity, other, 0, 0)

    def _put(self, entity: Entity) -> None:
        if entity._confined:
            left, top, right, bottom = entity._shape._box
            entity._low, entity._high = (-left, -top), (self.size[0] - 1 - right, self.size[1] - 1 - bottom)
        else:
            entity._low, entity._high = _NO_LOW, _NO_HIGH
            self.watch_for_leaving((entity,))
        self.grid.put(entity)
        self._note_change(entity)

    def note_moved(self, entities: Sequence[Entity]) -> None:
        """Take note of entities that have been pushed or carried, which may be scenery."""
        self.grid.mark_dirty(entities)
        self.watch_for_leaving(entities)
        for entity in entities:
            self._note_change(entity)

    def become(self, entity: Entity, model: Entity) -> None:
        """Turn `entity` into the like of `model`: a new entity, not on the board, that is known to fit in its place."""
        partners: EntitySet = {}
        if entity._tag == model._tag:
            partners = self.partners(entity)
        else:  # A hit that has yet to be answered was under the rules of its old tag.
            self.new_overlaps = {ids: met for ids, met in self.new_overlaps.items() if entity._id not in ids}
        self.forms.pop(entity, None)
        self.grid.lift(entity)
        self._note_change(entity)
        for entities in (self.by_tag[entity._tag], self.movers, self.spawners):
            entities.pop(entity, None)
        for name in _FROM_THE_BLUEPRINT:
            setattr(entity, name, getattr(model, name))
        for key, value in model.data.items():
            entity.data.setdefault(key, value)
        if entity in self.secrets:
            entity.visible, entity._visible = model._visible, False
        self._list_in_order(entity)
        self._put(entity)
        for other in self.partners(entity):
            if other not in partners:
                note(self.new_overlaps, entity, other, 0, 0)
        self.start_behaviours(entity)

    def set_asleep(self, entity: Entity, asleep: bool) -> None:
        if asleep:
            self.sleepers[entity] = None
            self.movers.pop(entity, None)
            self.spawners.pop(entity, None)
        else:
            del self.sleepers[entity]
            self._list_in_order(entity)

    def _list_in_order(self, entity: Entity) -> None:
        for entities in self._sets_for(entity):
            if entity in entities:
                continue
            is_newest = not entities or next(reversed(entities))._id < entity._id
            entities[entity] = None
            if not is_newest:
                ordered = in_order_of_creation(entities)
                entities.clear()
                entities.update(dict.fromkeys(ordered))

    def _sets_for(self, entity: Entity) -> list[EntitySet]:
        sets = [self.by_tag.setdefault(entity._tag, {})]
        if self.sleepers and entity in self.sleepers:
            return sets
        if entity._step_methods:
            sets.append(self.movers)
        if entity._spawn_rules and any(hasattr(rule, "spawn") for rule in entity._spawn_rules):
            sets.append(self.spawners)
        return sets

    def _note_change(self, entity: Entity) -> None:
        if self.shared_by_tag:
            self.shared_by_tag.pop(entity._tag, None)
        if not entity._travels:
            height = entity._blueprint.height
            self.scenery_versions[height] = self.scenery_versions.get(height, 0) + 1

    def raise_scenery_versions(self) -> None:
        """Say that the scenery has changed at every height, as it has for a path-finder when the rules change."""
        for height in self.grid.layers:
            self.scenery_versions[height] = self.scenery_versions.get(height, 0) + 1

    def remove(self, entity: Entity, *, destroyed: bool) -> None:
        if entity in self.entities:
            self.pending_removals[entity] = destroyed or self.pending_removals.get(entity, False)
            if not self.freeze.active:
                self.apply_removals()

    def apply_removals(self) -> None:
        removals, self.pending_removals = self.pending_removals, {}
        for entity in in_order_of_creation(removals):
            self.grid.lift(entity)
            self._note_change(entity)
            for entities in (self.entities, self.by_tag[entity._tag], self.movers, self.spawners, self.outside):
                entities.pop(entity, None)
            if self.sleepers:
                self.sleepers.pop(entity, None)
            entity._alive = False
            entity._alone = ()  # This reference to itself would leave it for the garbage collector.
            if removals[entity]:
                self.events.post(DESTROYED, entity)
                if entity._spawn_rules:
                    self.pending_on_destroy.append(entity)

    def partners(self, entity: Entity) -> EntitySet:
        """What `entity` overlaps and has a rule with."""
        passing = self.rules.passing[entity._tag]
        if not passing:
            return {}
        covered = under(entity._layer, entity._shape, entity._key)
        return {other: None for other in covered if other._tag in passing and other is not entity}

    def obstacle(self, entity: Entity, shape: Shape, x: int, y: int, ignoring: Container[Entity] = ()) -> Entity | None:
        """The border or a blocker that would keep `entity` from having `shape` at (x, y)."""
        left, top, right, bottom = shape._box
        if entity._confined and not (-left <= x < self.size[0] - right and -top <= y < self.size[1] - bottom):
            return self.borders[BORDER]
        if blocking := entity._blocking:
            layer, origin = entity._layer, y * ROW + x
            for offset in shape._glyphs:
                for other in layer.get(origin + offset, ()):
                    if other._tag in blocking and other is not entity and other not in ignoring:
                        return other
        return None

    def watch_for_leaving(self, entities: Iterable[Entity]) -> None:
        """Note the entities that may have crossed a view border, so that `despawn` need look at no others."""
        if not self.solid:
            width, height = self.size
            for entity in entities:
                (x, y), (left, top, right, bottom) = entity._place, entity._shape._box
                is_inside = x + left >= 0 and y + top >= 0 and x + right < width and y + bottom < height
                if (not is_inside or entity._last_inside is not None) and entity._alive:
                    self.outside[entity] = None


@cache
def _border_blueprint(tag: str) -> Blueprint:
    blueprint = Blueprint("edge", char("+"))
    object.__setattr__(blueprint, "tag", tag)  # a tag that games may not take
    return blueprint


def _have_one_outline(one: Shape, other: Shape) -> bool:
    return one._box == other._box and [*one._glyphs] == [*other._glyphs]


def in_order_of_creation(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=_ID)
