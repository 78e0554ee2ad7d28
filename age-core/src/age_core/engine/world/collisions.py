"""The table of what happens when two tags meet; noting who met whom; and running the responses.

Motion only notes meetings, one for each pair in a pass. `respond` then runs the rules in the order in which the game
gave them, and the pairs under one rule oldest first. The board is frozen meanwhile, so every response sees the same.
"""

from __future__ import annotations

import enum
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from age_core.drawing.shapes import ROW
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import Handle
from age_core.limits import Point, Velocity

if TYPE_CHECKING:
    from age_core.engine.board import Board
    from age_core.engine.world.state import BoardState


NORMAL_AGAINST = {1: (-1, 0), -1: (1, 0), ROW: (0, -1), -ROW: (0, 1)}
"""The normal of the surface that a step runs into. A step is a difference of cell keys."""


Tags = dict[str, None]  # The engine keeps no sets, since it takes ctypes to copy one exactly.


class Contact(enum.Enum):
    """What a response may have as its attribute `contact`, to change how the first of a pair moves the second."""

    PUSH = "push"
    """They block, and a step of the first into the second moves it too, if it can go."""
    CARRY = "carry"
    """They block, and the second, while it stands on the first, takes its steps as well as its own."""
    LEDGE = "ledge"
    """They do not block, but a step of the first down onto the second is refused."""
    RIDE = "ride"
    """They do not block, and the first, while it overlaps the second, takes that one's steps as well as its own."""


class Rule(NamedTuple):
    number: int
    first: str
    responses: Sequence[Callable[[Any], object]]
    emit: str | None


class Rules:
    """The collision rules, in tables by tag. An entity keeps its tag's tables, and so sees rules that come later."""

    def __init__(self) -> None:
        self.between: dict[str, dict[str, list[Rule]]] = defaultdict(dict)
        self.blocking: dict[str, Tags] = defaultdict(dict)  # the tags that a tag may never overlap
        self.passing: dict[str, Tags] = defaultdict(dict)  # the tags that it has rules with, but may overlap
        self.contacts: dict[tuple[Contact, str], Tags] = defaultdict(dict)  # what it pushes, carries or stands on
        self.riders: dict[str, Tags] = defaultdict(dict)  # what rides on it
        self.any_passing = self.any_contact = False
        self._count = 0

    def add(self, first: str, second: str, responses: Sequence[Any], emit: str | None) -> int:
        """Return the new rule's number."""
        self._count += 1
        self._enter(Rule(self._count, first, responses, emit), second)
        return self._count

    def remove(self, number: int, first: str, second: str) -> None:
        """The pair keeps its list, even if that is empty, since a meeting of the two may be waiting for its answer."""
        kept = [rule for rule in self.between[first][second] if rule.number != number]
        self.between[first][second].clear()
        for one, other in ((first, second), (second, first)):
            contacts = (self.contacts[kind, one] for kind in Contact)
            for tags in (self.blocking[one], self.passing[one], self.riders[one], *contacts):
                tags.pop(other, None)
        for rule in kept:
            self._enter(rule, second if rule.first == first else first)

    def _enter(self, rule: Rule, second: str) -> None:
        first, responses = rule.first, rule.responses
        rules = self.between[second][first] = self.between[first].setdefault(second, [])
        rules.append(rule)
        blocks = second in self.blocking[first] or any_blocks(responses)
        for one, other in ((first, second), (second, first)):
            self.passing[one].pop(other, None)
            (self.blocking if blocks else self.passing)[one][other] = None
        for contact in filter(None, map(_contact_of, responses)):
            self.contacts[contact, first][second] = None
            self.any_contact = True
            if contact is Contact.RIDE:
                self.riders[second][first] = None
        self.any_passing = any(self.passing.values())


class RuleHandle(Handle):
    def __init__(self, state: BoardState, number: int, first: str, second: str) -> None:
        self._state, self._rules, self._which = state, state.rules, (number, first, second)

    def cancel(self) -> None:
        self._rules.remove(*self._which)
        self._state.raise_scenery_versions()


def any_blocks(responses: Sequence[Any]) -> bool:
    return any(
        getattr(response, "blocks", False) or _contact_of(response) in (Contact.PUSH, Contact.CARRY)
        for response in responses
    )


def _contact_of(response: object) -> Contact | None:
    contact = getattr(response, "contact", None)
    return contact if isinstance(contact, Contact) else None  # A response may use the name for something else.


# The key is a pair's ids, the lower first. The value is the mover, what it ran into, and the normal towards the mover.
Meetings = dict[tuple[int, int], tuple[Entity, Entity, int, int]]


@dataclass(slots=True, eq=False)
class Hit:
    """What a response is called with."""

    first: Entity
    """The entity with the rule's first tag. If the tags are equal, the one that ran into the other."""
    second: Entity
    """The other. A border is an entity that cannot be removed."""
    normal: Point
    """Points from `second` towards `first`. It is `(0, 0)` when one appeared on top of the other."""
    velocities: tuple[Velocity, Velocity]
    """Those of `first` and `second` as they met, before any response of this pass changed them."""
    board: Board
    """The board. A response may add, remove and emit, but moves nothing."""


def pair_key(one: Entity, other: Entity) -> tuple[int, int]:
    return min(one._id, other._id), max(one._id, other._id)


def note(met: Meetings, mover: Entity, other: Entity, nx: int, ny: int) -> None:
    """Record a meeting. A pair that meets on both axes in one pass makes one hit, with both normals."""
    key = (mover._id, other._id) if mover._id < other._id else (other._id, mover._id)
    known = met.get(key)
    if known is None:
        met[key] = (mover, other, nx, ny)
        return
    first, second, known_x, known_y = known
    same_way_round = first is mover
    if not same_way_round and nx + ny < 0 and (known_x, known_y) == (-nx, -ny):
        # Head on, the one going right or down is first, whichever was made first.
        met[key] = (mover, other, nx, ny)
    else:
        sign = 1 if same_way_round else -1
        met[key] = (first, second, known_x or sign * nx, known_y or sign * ny)


def respond(state: BoardState, met: Meetings) -> None:
    """Run every response for `met`, and only then remove what they removed."""
    board = state.board
    due = []
    for (low, high), (a, b, nx, ny) in met.items():
        for number, first, responses, emit in a._pairs[b._tag]:
            if first == a._tag:
                hit = Hit(a, b, (nx, ny), (a._velocity, b._velocity), board)
            else:
                hit = Hit(b, a, (-nx, -ny), (b._velocity, a._velocity), board)
            due.append((number, low, high, responses, emit, hit))
    due.sort()  # No two have the same rule and ids, so nothing after those is compared.
    with state.freeze:
        for _, _, _, responses, emit, hit in due:
            for response in responses:
                response(hit)
            if emit is not None:
                state.events.post(emit, hit.first, hit.second, hit.normal)
