"""Responses by which one thing moves or bears another. The engine does the moving."""

from __future__ import annotations

from age_core import Contact, Entity, Hit


class Push:
    """The first pushes the second, if that can go."""

    blocks = True
    contact = Contact.PUSH
    gives_way = True

    def __call__(self, hit: Hit) -> None:
        """The engine does all that is needed."""


class Carry:
    """The first is a lift, and the second rides on it.

    A rider that lands loses its downward speed, and one that bumps its head its upward speed.
    """

    blocks = True
    contact = Contact.CARRY
    gives_way = True

    def __call__(self, hit: Hit) -> None:
        _halt(hit.second, hit.normal[1])


class Ride:
    """The first goes along with the second while it overlaps it, as a frog does on a log."""

    blocks = False
    contact = Contact.RIDE
    gives_way = True

    def __call__(self, hit: Hit) -> None:
        """The engine does all that is needed."""


class Ledge:
    """The first can stand on the second, and jump up through it.

    On landing it loses its downward speed.
    """

    blocks = False
    contact = Contact.LEDGE
    gives_way = True

    def __call__(self, hit: Hit) -> None:
        if hit.normal[1] < 0:
            _halt(hit.first, 1)


def _halt(entity: Entity, down: int) -> None:
    if entity.velocity[1] * down > 0:
        entity.velocity = (entity.velocity[0], 0)
