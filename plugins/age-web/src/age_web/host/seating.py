"""Who has come, and who sits where."""

from __future__ import annotations

import math
import secrets
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from age_core import KeyEvent, Player


@dataclass(eq=False)
class Person:
    name: str
    line: Hashable | None
    """Their connection, or None while it has dropped."""
    ticket: str = field(default_factory=lambda: secrets.token_hex(16))
    seat: Player | None = None
    dropped_at: float = 0
    agrees: bool = False
    """To another round."""
    draft: str | None = None
    """A new name, while it is being typed."""
    was_cut_short: bool = False
    """Whether this countdown began while they were typing it. They may still be."""
    hides_box: bool = False
    wants_sound: bool | None = None
    """It is None for a guest who has not said, and so may have no key for it."""
    wants_effects: bool = True
    played_at: float = -math.inf
    """When they last pressed one of the game's keys."""
    held: dict[str, KeyEvent] = field(default_factory=dict)

    @property
    def player(self) -> int | None:
        return None if self.seat is None else self.seat.number

    @property
    def title(self) -> str:
        return self.name or ("A watcher" if self.seat is None else self.seat.name or f"Player {self.seat.number}")


class Seating:
    def __init__(self, players: Sequence[Player]) -> None:
        self.people: list[Person] = []  # in the order of arrival
        self.lay_out(players)

    def lay_out(self, players: Sequence[Player]) -> None:
        """Each round has its own players. People keep their numbers, where those are still for people."""
        self.seats = [each for each in players if not each.is_computer]
        by_number = {each.number: each for each in self.seats}
        for person in self.people:
            person.seat = by_number.get(person.player or 0)
        self._fill()

    @property
    def seated(self) -> list[Person]:
        return [each for each in self.people if each.seat is not None]

    @property
    def dropped(self) -> list[Person]:
        return [each for each in self.people if each.line is None]

    @property
    def empty_seats(self) -> list[Player]:
        taken = [each.seat for each in self.people]
        return [each for each in self.seats if each not in taken]

    def holder(self, ticket: str) -> Person | None:
        return next(
            (each for each in self.seated if secrets.compare_digest(each.ticket.encode(), ticket.encode())), None
        )

    def add(self, person: Person) -> None:
        self.people.append(person)
        self._fill()

    def remove(self, person: Person) -> None:
        self.people.remove(person)
        self._fill()

    def _fill(self) -> None:
        """Whoever has watched for longest has a seat that is free."""
        for seat, person in zip(self.empty_seats, [each for each in self.people if each.seat is None], strict=False):
            person.seat = seat
