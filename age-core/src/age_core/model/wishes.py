"""Ask each movement what it wants, and turn the sum into whole cells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from age_core.model.entity import Entity
from age_core.model.errors import AgeError, BehaviourError, brief
from age_core.model.limits import MAX_SPEED

if TYPE_CHECKING:
    from age_core.model.tick import Tick

# A sum this near a whole cell is that cell. So ten times 0.1 is exactly 1, rounding error is thrown away
# each time a fraction comes round and never builds up, and the last bit of a sine decides nothing.
_NEAR = 1e-9


def gather_wishes(movers: Iterable[Entity], tick: Tick) -> list[Entity]:
    """Set how far each entity is to go in this tick, and return those that go anywhere."""
    going = []
    fastest, slowest = MAX_SPEED, -MAX_SPEED
    for entity in movers:
        dx, dy = entity._remainder
        for wisher in entity._wishers:
            wish = wisher(entity, tick)
            try:
                wish_x, wish_y = wish
                if not (slowest <= wish_x <= fastest and slowest <= wish_y <= fastest):
                    raise ValueError
                dx += wish_x
                dy += wish_y
            except (TypeError, ValueError):
                raise BehaviourError(
                    f"a movement of {entity._tag!r} returned {brief(wish)}, where step() must return (dx, dy): "
                    f"two finite numbers of at most {MAX_SPEED:,} cells a tick",
                    wisher,
                ) from None
        if type(dx) is int and type(dy) is int:
            cells_x, cells_y = dx, dy
        else:
            cells_x = int(dx + _NEAR) if dx > 0 else int(dx - _NEAR)
            cells_y = int(dy + _NEAR) if dy > 0 else int(dy - _NEAR)
            dx -= cells_x
            dy -= cells_y
            entity._remainder = (0 if -_NEAR <= dx <= _NEAR else dx, 0 if -_NEAR <= dy <= _NEAR else dy)
        if cells_x or cells_y:
            if not (slowest <= cells_x <= fastest and slowest <= cells_y <= fastest):
                raise AgeError(f"the movements of {entity._tag!r} add up to more than {MAX_SPEED:,} cells a tick")
            entity._left = [cells_x, cells_y]
            going.append(entity)
    return going
