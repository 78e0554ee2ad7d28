"""Movements that only this game needs."""

from collections.abc import Sequence

from age_core import Entity, Tick

Wish = tuple[float, float]


_TAP_TICKS = 4
"""Longer than a tap is ever taken to be held, on a terminal that reports no releases."""


def quarry(me: Entity, tick: Tick) -> Sequence[Entity]:
    """The ships that an enemy heeds: of two pilots', only the nearer."""
    ships = tick.find("ship")
    piloted = [each for each in ships if each.player is not None]
    if not piloted:
        return ships
    x, y = me.centre
    return [min(piloted, key=lambda each: (each.centre[0] - x) ** 2 + (each.centre[1] - y) ** 2)]


class Thrust:
    """Fly along one axis, a cell every `every` ticks, while a key is held.

    A press always buys the same short run, so a tap goes the same way however long the terminal takes it to be.
    """

    player_controlled = True

    def __init__(self, back: str, forth: str, axis: tuple[int, int], every: int) -> None:
        self.uses_actions = (back, forth)
        self._ways = {back: -1, forth: 1}
        self._axis, self._every = axis, every
        self._way = self._flown = self._owed = 0

    def step(self, me: Entity, tick: Tick) -> Wish:
        pressed = self._ways.get(tick.action or "", 0)
        held = sum(way for action, way in self._ways.items() if action in tick.held)
        way = pressed or held or (self._way if self._owed else 0)
        if way != self._way:
            self._way, self._flown, self._owed = way, 0, 0
        if pressed:  # quick taps add up, but hammering must not send the ship on long after it stops
            self._owed = min(self._owed + _TAP_TICKS, 2 * _TAP_TICKS)
        cells = way if self._flown % self._every == 0 else 0
        self._flown, self._owed = self._flown + 1, max(self._owed - 1, 0)
        return cells * self._axis[0], cells * self._axis[1]


class Climb:
    """In revision 1, go up or down two rows for a tap, the first at once, and smoothly while a key repeats.

    Two rows take the ship clear of a bolt aimed at its middle, so a dodge never waits for auto-repeat.
    """

    player_controlled = True
    uses_actions = ("up", "down")

    def __init__(self) -> None:
        self._way = self._began = self._until = 0

    def step(self, me: Entity, tick: Tick) -> Wish:
        if tick.action in self.uses_actions:
            way = -1 if tick.action == "up" else 1
            if way != self._way or tick.number > self._until:
                self._way, self._began = way, tick.number
            self._until = tick.number + 3
        return 0, self._way if tick.number <= self._until and (tick.number - self._began) % 2 == 0 else 0


class Sway:
    """Repeat a list of vertical speeds, each for `every` ticks, after flying level for `wait`."""

    def __init__(self, speeds: tuple[float, ...], every: int, wait: int = 0) -> None:
        self._speeds = speeds
        self._every = every
        self._age = -1 - wait

    def step(self, me: Entity, tick: Tick) -> Wish:
        self._age += 1
        return 0, 0 if self._age < 0 else self._speeds[self._age // self._every % len(self._speeds)]


class Dive:
    """Creep in, then swoop at the ship. The last stretch is straight, so that it can be dodged."""

    uses_tags = ("ship",)

    def __init__(self, speed: float) -> None:
        self._speed = speed
        self._age = 0

    def step(self, me: Entity, tick: Tick) -> Wish:
        self._age += 1
        if self._age < 30:
            return -self._speed / 4, 0
        ships = quarry(me, tick)
        if not ships or me.x - ships[0].x < 24:
            return -self._speed, 0
        gap = ships[0].centre[1] - me.centre[1]
        return -self._speed, max(-0.5, min(0.5, gap))


class Patrol:
    """Fly in to a column, then go up and down between two rows."""

    def __init__(self, column: int, top: int, bottom: int, speed: float) -> None:
        self._column, self._top, self._bottom = column, top, bottom
        self._dy = speed

    def step(self, me: Entity, tick: Tick) -> Wish:
        if me.x > self._column:
            return -0.5, 0
        if me.y <= self._top:
            self._dy = abs(self._dy)
        elif me.y >= self._bottom:
            self._dy = -abs(self._dy)
        return 0, self._dy
