"""Which hunts a board keeps, and for how long."""

from __future__ import annotations

from collections.abc import Hashable

from age_core import Entity, Tick
from age_steering.search import Hunt
from age_steering.terrain import Terrain
from age_steering.tiles import Tiles

Kind = tuple[Hashable, Tiles]
Key = tuple[Kind, Hashable]  # a kind of chaser, and whom it is after

# To lose a far search changes where a chaser goes, so recordings rest on this number, and on which hunt gives way.
MOST_RECENT = 32
_KEPT_FOR_A_CHASER = 4  # it may have several forms, or several targets


class Hunts:
    """Maps and near searches only save time, so as many are kept as the living chasers could need."""

    def __init__(self) -> None:
        self._recent: dict[Hunt, int] = {}  # with the tick of each one's last use
        self._kept: dict[Key, Hunt] = {}
        self._terrains: dict[Kind, Terrain] = {}
        self._sweep_at = 2 * MOST_RECENT

    def current(self, me: Entity, tick: Tick, key: Key, quarry: list[Entity]) -> Hunt:
        """The hunt for `key`, brought up to date."""
        hunt, recent = self._kept.get(key), self._recent
        if hunt is None:
            if len(self._kept) >= self._sweep_at:
                self._sweep()
            hunt = self._kept[key] = Hunt(me, self._terrain(me, tick, key[0]))
        if hunt not in recent:
            if len(recent) >= MOST_RECENT:
                stalest = min(recent, key=recent.__getitem__)
                del recent[stalest]
                stalest.drop_far_search()
            hunt.resume(quarry)
        elif recent[hunt] == tick.number:
            return hunt
        recent[hunt] = tick.number
        terrain = hunt.terrain
        if terrain.version != tick.scenery_version(me.height):
            terrain = self._terrain(me, tick, key[0])
        hunt.refresh(me, tick, terrain, quarry)
        return hunt

    def _terrain(self, me: Entity, tick: Tick, kind: Kind) -> Terrain:
        terrain = self._terrains.get(kind)
        if terrain is None or terrain.version != tick.scenery_version(me.height):
            terrain = self._terrains[kind] = Terrain(me, tick, kind[1])
        return terrain

    def _sweep(self) -> None:
        """Drop what is no longer wanted. The next sweep waits for twice as many, so that it costs little."""
        wanted = [(key, hunt) for key, hunt in self._kept.items() if hunt.last_user.alive]
        wanted.sort(key=lambda each: -each[1].last_used)
        chasers = len({hunt.last_user for _, hunt in wanted})
        recent = [(key, hunt) for key, hunt in self._kept.items() if hunt in self._recent]
        self._kept = dict(wanted[: chasers * _KEPT_FOR_A_CHASER] + recent)
        self._terrains = {kind: self._terrains[kind] for kind, _ in self._kept}
        self._sweep_at = 2 * max(len(self._kept), MOST_RECENT)
