"""Movements that only this game needs."""

from age_core import Entity, Tick

Wish = tuple[float, float]


class Climb:
    """Go up or down two rows for a tap, the first at once, and smoothly while a key repeats.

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
        ships = tick.find("ship")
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
