"""Pushing, carrying and ledges, within one half of a pass.

A *way* is 1 or -1, along the half pass's axis. A mover has a *link* to each entity that its step would push or carry,
and that entity is its *recruit*. Recruits have links of their own, so a *root*, which moves by its own wish, can
recruit a whole row or stack.

Before anything looks ahead, `Recruits` follows the links from each root, breadth first, and lends each recruit its
root's step. The half pass then treats it as any mover: a row that cannot go is stopped by the refusal of followers, and
a recruit whose movers are all refused is refused too. Afterwards each gets back what is left of its own motion. Every
choice is made on whole sets, so the order of the entities still cannot matter.

A ledge recruits nobody. It acts as a blocker, but only to a step down onto its top.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import starmap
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
    """Whether the mover can go only if the recruit does. A rider is in the way only when it is being lifted."""


class Recruits:
    """The entities that are pushed or carried in a half pass. Until `dismiss`, their `_left` is the step given them."""

    def __init__(self, rules: Rules, movers: list[Entity], axis: int) -> None:
        self._rules, self._axis = rules, axis
        self._forward = ROW if axis else 1
        self._own = {mover: 1 if mover._left[axis] > 0 else -1 for mover in movers}
        self._links: dict[tuple[Entity, int], list[_Link]] = {}
        self._roots: dict[Entity, int] = {}  # the movers whose own steps may move others
        self._forced: set[Entity] = set()  # the recruits that are in their movers' way
        self.ways = self._choose_ways() if any(starmap(self._links_of, self._own.items())) else {}
        self._saved: dict[Entity, tuple[int, Velocity]] = {}
        self._carried: set[Entity] = set()
        self._pushes: list[tuple[Entity, Entity]] = []
        self._refused: set[Entity] = set()
        for entity, way in self.ways.items():
            self._saved[entity] = entity._left[axis], entity._remainder
            entity._left[axis] = way
        self.movers = [mover for mover in {**self._own, **self.ways} if mover._left[axis]]

    def _links_of(self, mover: Entity, way: int) -> list[_Link]:
        if (mover, way) not in self._links:
            step = way * self._forward
            pushed = _touching(mover, step, self._rules.contacts[Contact.PUSH, mover._tag])
            riders = _touching(mover, -ROW, self._rules.contacts[Contact.CARRY, mover._tag])
            links = [_Link(other, False, True) for other in pushed if not (other in riders and step == -ROW)]
            if tags := self._rules.riders.get(mover._tag):
                aboard = dict.fromkeys(under(mover._layer, mover._shape, mover._key))
                links += [_Link(other, True, False) for other in aboard if other._tag in tags and other is not mover]
            self._links[mover, way] = links + [_Link(rider, True, step == -ROW) for rider in riders]
        return self._links[mover, way]

    def _spread(
        self, roots: Iterable[Entity], way: int, admits: Callable[[Entity], bool]
    ) -> Iterator[tuple[Entity, _Link]]:
        """Yield each link that leads on from the `roots` to a recruit that it `admits`, with the link's mover."""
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
        """For each way, find the recruits that the `roots` would send along it, and whether each is in the way."""
        claims: dict[int, dict[Entity, bool]] = {1: {}, -1: {}}
        for way, claimed in claims.items():
            for _, link in self._spread((root for root in roots if roots[root] == way), way, bool):
                claimed[link.recruit] = claimed.get(link.recruit, False) or link.is_in_the_way
        return claims

    def _choose_ways(self) -> dict[Entity, int]:
        """Choose the way that each recruit is to go. It is 0 for one that is pushed both ways, and so goes nowhere."""
        claims = self._claims(self._own)
        # A mover that is claimed for the other way recruits nobody. So two that push each other head on just stop.
        self._roots = {mover: way for mover, way in self._own.items() if mover not in claims[-way]}
        if len(self._roots) < len(self._own):
            claims = self._claims(self._roots)
        # A push beats being carried, and a rider on two lifts that go apart is left where it is.
        chosen: dict[Entity, int] = {}
        for entity in {**claims[1], **claims[-1]}:
            wanted = [way for way in claims if entity in claims[way]]
            forced = [way for way in wanted if claims[way][entity]]
            if len(forced or wanted) == 1 or forced:
                chosen[entity] = sum(forced or wanted)
        ways = {entity: 0 for entity, way in chosen.items() if not way}
        for way in claims:
            roots = (root for root, own in self._roots.items() if own == way and root not in ways)
            willing = {recruit for recruit in chosen if chosen[recruit] == way}
            ways.update([(link.recruit, way) for _, link in self._spread(roots, way, willing.__contains__)])
        self._forced = {entity for entity, way in ways.items() if not way or claims[way][entity]}
        return ways

    def unsupported(self, refused: set[Entity]) -> list[Entity]:
        """Find the recruits whose movers are all `refused`, and that were not going that way by themselves."""
        self._carried, self._pushes, supported = set(), [], set()
        for way in (1, -1):
            roots = (root for root, own in self._roots.items() if own == way == self.ways.get(root, way))
            going = [root for root in roots if root not in refused]
            willing = {recruit for recruit, its_way in self.ways.items() if its_way == way} - refused
            riders = set()
            for mover, link in self._spread(going, way, willing.__contains__):
                supported.add(link.recruit)
                if link.carries:
                    riders.add(link.recruit)
                elif self._own.get(link.recruit) != way:
                    self._pushes.append((mover, link.recruit))
            if not riders.isdisjoint(going):
                # A carried step is free, so interlocked shapes that ride on each other would otherwise never stop.
                links = self._spread((root for root in going if root not in riders), way, willing.__contains__)
                riders = {link.recruit for _, link in links if link.carries}
            self._carried |= riders
        self._refused = refused
        return [
            recruit
            for recruit, way in self.ways.items()
            if way and recruit not in refused and recruit not in supported and self._own.get(recruit) != way
        ]

    def note_pushes(self, met: Meetings) -> None:
        """Note each push as a meeting. Call this once the refusals are settled."""
        # Interlocked shapes push each other, and the first hit noted says who ran into whom.
        for mover, pushed in sorted(self._pushes, key=lambda push: first_cell(push[0])):
            note(met, mover, pushed, *NORMAL_AGAINST[mover._step])

    def idle_riders(self) -> list[tuple[int, int]]:
        """Find each lift that is going down with a rider that only stands on it. If the lift stops, that is no hit."""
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
        """Once the steps are taken, give each recruit back what is left of its own motion."""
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
    """Find the entities with one of the `tags` that a step would take `entity` into."""
    if not tags:
        return {}
    layer, origin = entity._layer, entity._key
    ahead = (layer.get(origin + offset, ()) for offset in entity._shape._edges[step][0])
    return {other: None for occupants in ahead for other in occupants if other._tag in tags}


def stop_at_ledges(
    rules: Rules, movers: list[Entity], refused: set[Entity], followers: dict[Entity, list[Entity]], met: Meetings
) -> list[tuple[Entity, Entity]]:
    """Refuse each step down onto a ledge, as if into a blocker. A mover that is partway through one goes on.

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
    """How far `entity` could fall, up to `room`, before a step would be onto a ledge."""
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
