"""Who has come, and who sits where."""

from __future__ import annotations

import math
import secrets
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from age_core import KeyEvent, Player

TERMINAL = "terminal"
"""The line of a host who plays in the terminal."""


@dataclass(eq=False)
class Person:
    name: str
    line: Hashable | None
    """Their connection, or None while it has dropped."""
    ticket: str = field(default_factory=lambda: secrets.token_hex(16))
    seat: Player | None = None
    is_silent: bool = False
    """Whether their connection is open, and has stopped answering."""
    came_at: float = 0
    dropped_at: float = 0
    agrees: bool = False
    """To another round."""
    draft: str | None = None
    """A new name, while it is being typed."""
    typed_at: float = 0
    complaint: str = ""
    """What was wrong with the name that they gave."""
    is_leaving: bool = False
    """Whether they are being asked if they meant to leave."""
    chose_to_go: bool = False
    """Whether they are away because they left, from a seat that is kept since it holds secrets."""
    has_left: bool = False
    hides_box: bool = False
    wants_sound: bool | None = None
    """It is None for a guest who has not said, and so may have no key for it."""
    wants_effects: bool = True
    played_at: float = -math.inf
    """When they last pressed one of the game's keys."""
    held: dict[str, KeyEvent] = field(default_factory=dict)

    def has_ticket(self, ticket: str) -> bool:
        return secrets.compare_digest(self.ticket.encode(), ticket.encode())

    @property
    def player(self) -> int | None:
        return None if self.seat is None else self.seat.number

    @property
    def is_away(self) -> bool:
        return self.line is None or self.is_silent

    @property
    def title(self) -> str:
        return self.name or ("A watcher" if self.seat is None else self.seat.name or f"Player {self.seat.number}")

    @property
    def full_title(self) -> str:
        """With their seat too, since a game may know them only by that."""
        return f"{self.name} ({self.seat.name})" if self.name and self.seat and self.seat.name else self.title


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
    def watchers(self) -> list[Person]:
        return [each for each in self.people if each.seat is None and each.line is not None]

    @property
    def away(self) -> list[Person]:
        """Those whose seats are being kept."""
        return [each for each in self.people if each.seat is not None and each.is_away]

    @property
    def empty_seats(self) -> list[Player]:
        taken = {each.player for each in self.people}
        return [each for each in self.seats if each.number not in taken]

    @property
    def idle_seats(self) -> list[Player]:
        """Those that are empty, and those that are being kept."""
        taken = {each.player for each in self.people if not each.is_away}
        return [each for each in self.seats if each.number not in taken]

    def sitter(self, number: int | None) -> Person | None:
        return next((each for each in self.seated if each.player == number), None)

    def holder(self, ticket: str) -> Person | None:
        return next((each for each in self.people if each.has_ticket(ticket)), None)

    def stand_in_for(self, absent: Person) -> Person | None:
        """The watcher who is likeliest to be the same person in another browser; or else the first who came."""
        watchers = self.watchers
        namesakes = [each for each in watchers if each.name and each.name == absent.name]
        newcomers = [each for each in watchers if each.came_at > absent.dropped_at]
        return next(iter([*namesakes, *reversed(newcomers), *watchers]), None)

    def add(self, person: Person) -> None:
        self.people.append(person)
        self._fill()

    def remove(self, person: Person) -> None:
        self.people.remove(person)
        self._fill()

    def hand_over(self, absent: Person, watcher: Person) -> None:
        watcher.seat, watcher.name = absent.seat, watcher.name or absent.name * (watcher.came_at > absent.dropped_at)
        absent.has_left = True
        self.people.remove(absent)

    def _fill(self) -> None:
        """Whoever has watched for longest has a seat that is free."""
        for seat, person in zip(self.empty_seats, [each for each in self.people if each.seat is None], strict=False):
            person.seat = seat
