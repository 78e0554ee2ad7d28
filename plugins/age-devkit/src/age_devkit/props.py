"""What stands in the sandbox. It brings its own behaviours, since no other plugin need be installed."""

from __future__ import annotations

from age_core import Blueprint, Entity, Hit, Tick, char, rect

SUBJECT, TARGET = "subject", "target"
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Roll:
    """Follow the entity's velocity."""

    def step(self, me: Entity, tick: Tick) -> tuple[float, float]:
        return me.velocity


class Fall:
    """Sink slowly."""

    def step(self, me: Entity, tick: Tick) -> tuple[float, float]:
        return (0, 0.5)


class Weigh:
    """Bring down what has jumped. It waits three ticks, so that the speed of the take-off can be seen."""

    def __init__(self) -> None:
        self._ticks_aloft = 0

    def step(self, me: Entity, tick: Tick) -> tuple[float, float]:
        self._ticks_aloft = self._ticks_aloft + 1 if tick.clearance(me, (0, 1), limit=1) else 0
        if self._ticks_aloft >= 3:
            me.velocity = (me.velocity[0], me.velocity[1] + 0.15)
        return (0, 0)


class Obey:
    """Go where the arrow keys say."""

    player_controlled = True

    def step(self, me: Entity, tick: Tick) -> tuple[float, float]:
        return ARROWS.get(tick.action or "", (0, 0))


class Rebound:
    """Block, and turn the first's velocity away."""

    blocks = True

    def __call__(self, hit: Hit) -> None:
        (dx, dy), (nx, ny) = hit.velocities[0], hit.normal
        hit.first.velocity = (-dx if dx * nx < 0 else dx, -dy if dy * ny < 0 else dy)


class Land:
    """Block, and stop the first."""

    blocks = True

    def __call__(self, hit: Hit) -> None:
        hit.first.velocity = (0, 0)


class Vanish:
    """Destroy the first."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        hit.board.destroy(hit.first)


CHILD = Blueprint("child", char("*", colour="bright_cyan"), moves=[Fall])
WALL = Blueprint("wall", rect(1, 8, "#"))
LEDGE = Blueprint("wall", rect(3, 1, "#"))
FOOTPRINT = Blueprint("footprint", char(".", colour="grey"), height=-1)
