"""Whom a behaviour is after: those with a tag, or else whatever the player controls."""

from __future__ import annotations

from age_core import Entity, Tick
from age_steering.nearness import Found, Place, Rows, Tree, scan

_TICKS_BETWEEN_LOOKS = 10  # finding the players means looking at every entity, scenery too
_MOST_TO_SCAN = 24
_SCANS_WORTH_ROWS, _SCANS_WORTH_A_TREE = 3, 16
_MOST_TO_COMPARE = 100  # a list finds one of so few sooner than they can be ranked


class Targets:
    """Some entities, oldest first, for as long as nothing moves or leaves."""

    __slots__ = ("_places", "_ranks", "_rows", "_scans", "_tree", "entities")

    def __init__(self, entities: list[Entity]) -> None:
        self.entities = entities
        self._ranks: dict[Entity, int] = {}
        self._places: list[Place] = []
        self._rows: Rows | None = None
        self._tree: Tree | None = None
        self._scans = 0

    def __contains__(self, entity: Entity) -> bool:
        if len(self.entities) <= _MOST_TO_COMPARE:
            return entity in self.entities
        return entity in (self._ranks or self._measure())

    def nearest(self, me: Entity) -> tuple[Entity | None, float]:
        """The closest but `me`, and how far it is; among equals, the oldest. With none, the distance is infinite."""
        but = (self._ranks or self._measure()).get(me, -1)
        x, y = me.centre
        index = self._tree or self._rows
        distance, rank = (index and index.nearest(x, y, but)) or self._scan(x, y, but)
        return (None if rank < 0 else self.entities[rank]), distance

    def _scan(self, x: float, y: float, but: int) -> Found:
        """Each index is made once enough has been scanned to pay for it. So there is a tree only if rows fail."""
        self._scans += len(self._places) > _MOST_TO_SCAN
        if self._scans == _SCANS_WORTH_ROWS:
            self._rows = Rows(self._places)
        elif self._scans == _SCANS_WORTH_A_TREE:
            self._tree = Tree(self._places)
        return scan(self._places, x, y, but)

    def _measure(self) -> dict[Entity, int]:
        for rank, each in enumerate(self.entities):
            self._ranks[each] = rank
            if each.alive:
                x, y = each.centre
                self._places.append((x, y, rank))
        return self._ranks


def targets(tick: Tick, tag: str | None, *, moved: bool = False) -> Targets:
    """All who ask in one stage of a tick share the answer. Spawn rules say `moved`, since they come after motion."""
    known: dict[tuple[str | None, bool], Targets]
    number, known = tick.shared.get(Targets) or (None, {})
    if number != tick.number:
        known = {}
        tick.shared[Targets] = tick.number, known
    found = known.get((tag, moved))
    if found is None:
        if tag is None:
            entities = _players(tick)
        elif moved and (tag, False) in known:
            entities = known[tag, False].entities  # a tag is looked up once in a tick, and recordings rest on that
        else:
            entities = tick.find(tag)
        found = known[tag, moved] = Targets(entities)
    return found


def _players(tick: Tick) -> list[Entity]:
    found: list[Entity]
    expiry, found = tick.shared.get(_players, (0, []))
    if tick.number >= expiry or not all(each.alive for each in found):
        found = list(filter(_is_player, tick.entities))
        tick.shared[_players] = tick.number + _TICKS_BETWEEN_LOOKS, found
    return found


def _is_player(entity: Entity) -> bool:
    return entity.travels and any(getattr(each, "player_controlled", False) for each in entity.movements)
