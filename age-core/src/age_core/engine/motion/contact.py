"""Pushing, carrying and ledges, within one half of a pass.

Before anything looks ahead, each mover recruits what it pushes or carries, breadth first, and the recruits take its
step. The refusal of followers then stops a row that cannot go, and a recruit whose movers are all refused is refused.
Every choice is made on whole sets, so the order of the entities still cannot matter.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from age_core.drawing.shapes import ROW
from age_core.engine import edition_1
from age_core.engine.world.collisions import NORMAL_AGAINST, Contact, Meetings, Rules, Tags, note, pair_key
from age_core.engine.world.entity import Entity
from age_core.engine.world.grid import first_cell, under
from age_core.limits import Velocity


class _Link(NamedTuple):
    recruit: Entity
    carries: bool
    is_in_the_way: bool
    """If so, the mover cannot go without it. A rider is, only when it is lifted."""


class Recruits:
    """Those that are moved by others. For as long as this lasts, their `_left` is the step that they are given."""

    def __init__(self, rules: Rules, movers: list[Entity], axis: int) -> None:
        self._rules, self._axis = rules, axis
        self._forward = ROW if axis else 1
        self._own = {each: 1 if each._left[axis] > 0 else -1 for each in movers}
        self._links: dict[tuple[Entity, int], list[_Link]] = {}
        self._roots: dict[Entity, int] = {}  # the movers whose own steps may move others
        self._forced: set[Entity] = set()  # the recruits that are in their movers' way
        self.ways = self._choose_ways()
        self._saved: dict[Entity, tuple[int, Velocity]] = {}
        self._carried: set[Entity] = set()
        self._pushes: list[tuple[Entity, Entity]] = []
        self._refused: set[Entity] = set()
        for entity, way in self.ways.items():
            self._saved[entity] = entity._left[axis], entity._remainder
            entity._left[axis] = way
        self.movers = [each for each in {**self._own, **self.ways} if each._left[axis]]

    def _links_of(self, mover: Entity, way: int) -> list[_Link]:
        if (mover, way) not in self._links:
            step = way * self._forward
            pushed = _touching(mover, step, self._rules.contacts[Contact.PUSH, mover._tag])
            riders = _touching(mover, -ROW, self._rules.contacts[Contact.CARRY, mover._tag])
            links = [_Link(each, False, True) for each in pushed if not (each in riders and step == -ROW)]
            self._links[mover, way] = links + [_Link(each, True, step == -ROW) for each in riders]
        return self._links[mover, way]

    def _spread(
        self, roots: Iterable[Entity], way: int, admits: Callable[[Entity], bool]
    ) -> Iterator[tuple[Entity, _Link]]:
        """Each link that leads on from the `roots`, with the mover that it is from."""
        reached = list(roots)
        seen = set(reached)
        for mover in reached:
            for link in self._links_of(mover, way):
                if admits(link.recruit):
                    yield mover, link
                    if link.recruit not in seen:
                        seen.add(link.recruit)
                        reached.append(link.recruit)

    def _claims(self, roots: dict[Entity, int]) -> dict[int, dict[Entity, bool]]:
        """For each way, who is wanted to go it, and whether by something that it is in the way of."""
        claims: dict[int, dict[Entity, bool]] = {1: {}, -1: {}}
        for way, claimed in claims.items():
            for _, link in self._spread((each for each in roots if roots[each] == way), way, bool):
                claimed[link.recruit] = claimed.get(link.recruit, False) or link.is_in_the_way
        return claims

    def _choose_ways(self) -> dict[Entity, int]:
        """The way that each recruit is to go; 0 if it is pushed both ways, and so goes nowhere."""
        claims = self._claims(self._own)
        # One whose own step is overridden moves nothing with it. So two that push each other head on just stop.
        self._roots = {each: way for each, way in self._own.items() if each not in claims[-way]}
        if len(self._roots) < len(self._own):
            claims = self._claims(self._roots)
        chosen: dict[Entity, int] = {}
        for entity in {**claims[1], **claims[-1]}:
            wanted = [way for way in claims if entity in claims[way]]
            forced = [way for way in wanted if claims[way][entity]]
            if len(forced or wanted) == 1 or forced:
                chosen[entity] = sum(forced or wanted)
        ways = {entity: 0 for entity, way in chosen.items() if not way}
        for way in claims:
            roots = (each for each, own in self._roots.items() if own == way and each not in ways)
            willing = {each for each in chosen if chosen[each] == way}
            ways.update([(link.recruit, way) for _, link in self._spread(roots, way, willing.__contains__)])
        self._forced = {entity for entity, way in ways.items() if not way or claims[way][entity]}
        return ways

    def unsupported(self, refused: set[Entity]) -> list[Entity]:
        """The recruits that nothing which is still going would move, and that have no such step of their own."""
        self._carried, self._pushes, supported = set(), [], set()
        for way in (1, -1):
            roots = (each for each, own in self._roots.items() if own == way == self.ways.get(each, way))
            going = [each for each in roots if each not in refused]
            willing = {each for each, its_way in self.ways.items() if its_way == way} - refused
            riders = set()
            for mover, link in self._spread(going, way, willing.__contains__):
                supported.add(link.recruit)
                if link.carries:
                    riders.add(link.recruit)
                elif self._own.get(link.recruit) != way:
                    self._pushes.append((mover, link.recruit))
            if not riders.isdisjoint(going):
                # Someone must pay for the step. Interlocked shapes that ride on each other would go on for ever.
                links = self._spread((each for each in going if each not in riders), way, willing.__contains__)
                riders = {link.recruit for _, link in links if link.carries}
            self._carried |= riders
        self._refused = refused
        return [
            each
            for each, way in self.ways.items()
            if way and each not in refused and each not in supported and self._own.get(each) != way
        ]

    def note_pushes(self, met: Meetings) -> None:
        """A push is a hit. Call it once the refusals are settled."""
        # Interlocked shapes push each other, and the first hit noted says who ran into whom.
        for mover, pushed in sorted(self._pushes, key=lambda push: first_cell(push[0])):
            note(met, mover, pushed, *NORMAL_AGAINST[mover._step])

    def idle_riders(self) -> list[tuple[int, int]]:
        """The hits that a lift would make, by stopping on its way down, with those who only stand on it."""
        if not self._axis:
            return []
        lifts = [(mover, links) for (mover, way), links in self._links.items() if way == 1]
        return [
            pair_key(lift, link.recruit)
            for lift, links in lifts
            for link in links
            if link.carries and self._own.get(link.recruit) != 1
        ]

    def dismiss(self) -> None:
        """After the steps are taken: give each recruit back what is left of its own motion."""
        axis = self._axis
        for entity, (left, remainder) in self._saved.items():
            way, own = self.ways[entity], self._own.get(entity)
            is_refused = entity in self._refused
            if own is not None and (is_refused if own == way else entity in self._forced):
                entity._left[axis] = 0
                entity._remainder = (remainder[0], 0) if axis else (0, remainder[1])
            else:
                # A rider takes the lift's steps as well as its own.
                entity._left[axis] = left - way if own == way and entity not in self._carried else left
                entity._remainder = remainder


def _touching(entity: Entity, step: int, tags: Tags) -> dict[Entity, None]:
    """Those with one of the `tags` that a step would take it into."""
    if not tags:
        return {}
    layer, origin = entity._layer, entity._key
    ahead = (layer.get(origin + offset, ()) for offset in entity._shape._edges[step][0])
    return {other: None for occupants in ahead for other in occupants if other._tag in tags}


def stop_at_ledges(
    rules: Rules, movers: list[Entity], refused: set[Entity], followers: dict[Entity, list[Entity]], met: Meetings
) -> list[tuple[Entity, Entity]]:
    """Refuse each step down onto a ledge, as if into a blocker. One that is partway through a ledge goes on.

    Returns each faller that wants the same cell as a rising ledge, with that ledge.
    """
    landings = []
    for entity in movers:
        if entity._step != ROW or not (tags := rules.contacts[Contact.LEDGE, entity._tag]):
            continue
        for ledge in _not_entered(entity, _touching(entity, ROW, tags), entity._key):
            if ledge._step == ROW:
                followers.setdefault(ledge, []).append(entity)
            else:
                refused.add(entity)
                note(met, entity, ledge, *NORMAL_AGAINST[ROW])
        rising = [ledge for ledge in _touching(entity, 2 * ROW, tags) if ledge._step == -ROW]
        landings += [(entity, ledge) for ledge in _not_entered(entity, rising, entity._key)]
    return landings


def _not_entered(entity: Entity, ledges: Collection[Entity], origin: int) -> list[Entity]:
    """Those of the `ledges` that the entity would not be partway through, if it were at `origin`.

    Ledges whose tops are level count as one, so that a shelf acts the same whether it is one entity or many tiles.
    """
    if not ledges:
        return []
    tags = entity._state.rules.contacts[Contact.LEDGE, entity._tag]
    covered = under(entity._layer, entity._shape, origin)
    level_of = edition_1.level_of if entity._state.edition == 1 else _top_row
    entered = {level_of(other) for other in covered if other._tag in tags and other is not entity}
    return [ledge for ledge in ledges if level_of(ledge) not in entered]


def _top_row(ledge: Entity) -> int:
    return ledge._place[1] + ledge._shape._box[1]


def is_falling_through(upper: Entity, lower: Entity) -> bool:
    """Whether `lower` is more of a ledge that `upper` is partway through. A hit with it would pass for a landing."""
    is_ledge = lower._tag in upper._state.rules.contacts[Contact.LEDGE, upper._tag]
    return is_ledge and not _not_entered(upper, [lower], upper._key)


def drop_to_ledge(rules: Rules, entity: Entity, room: int) -> int:
    """How far it could fall, up to `room`, before a step would be onto a ledge."""
    tags = rules.contacts[Contact.LEDGE, entity._tag]
    if not tags:
        return room
    layer = entity._layer
    for offset in entity._shape._edges[ROW][0]:
        start = entity._key + offset
        for key in filter(layer.__contains__, range(start, start + room * ROW, ROW)):
            origin = entity._key + key - start  # where it would be before that step
            ledges = [other for other in layer[key] if other._tag in tags and other is not entity]
            if _not_entered(entity, ledges, origin):
                room = (key - start) // ROW
                break
    return room
