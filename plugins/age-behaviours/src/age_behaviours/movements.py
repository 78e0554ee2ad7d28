"""The standard movements."""

from __future__ import annotations

from collections.abc import Sequence

from age_behaviours.arguments import check_choice
from age_core import Entity, Shape, Tick, art, check_point, check_speed, check_whole

Wish = tuple[float, float]

STILL: Wish = (0, 0)
DIRECTIONS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Straight:
    """Go on at a velocity, which bounce and stop change.

    It adds (dx, dy) to the entity's velocity at the start, and then follows that velocity.
    """

    def __init__(self, dx: float = 0, dy: float = 0) -> None:
        self._dx = check_speed("dx", dx)
        self._dy = check_speed("dy", dy)
        self._carries = True

    def start(self, me: Entity, tick: Tick) -> None:
        me.velocity = (me.velocity[0] + self._dx, me.velocity[1] + self._dy)
        # An entity has one velocity. If several movements followed it, it would count several times.
        self._carries = next((each for each in me.movements if isinstance(each, Straight)), self) is self

    def step(self, me: Entity, tick: Tick) -> Wish:
        return me.velocity if self._carries else STILL


class Gravity:
    """Fall at a steady speed: down, up, left or right."""

    def __init__(self, toward: str = "down", speed: float = 1) -> None:
        x, y = DIRECTIONS[check_choice("toward", toward, DIRECTIONS)]
        speed = check_speed("speed", speed)
        self._pull = (x and x * speed, y and y * speed)

    def step(self, me: Entity, tick: Tick) -> Wish:
        return self._pull


class Player:
    """Take a step for each of the player's actions.

    Each argument is an action's name and its (dx, dy), as in left=(-1, 0). With none, the actions are left, right,
    up and down, one cell each. The entity never leaves the board.
    """

    player_controlled = True

    def __init__(self, **steps: Wish) -> None:
        self.uses_actions = tuple(steps)
        self._steps: dict[str | None, Wish] = {}
        for action, step in (steps or DIRECTIONS).items():
            if not isinstance(step, tuple | list) or len(step) != 2:
                raise ValueError(f"{action} must be a step such as (1, 0), not {step!r}")
            self._steps[action] = (check_speed(action, step[0]), check_speed(action, step[1]))

    def step(self, me: Entity, tick: Tick) -> Wish:
        return self._steps.get(tick.action, STILL)


class Cycle:
    """Change through a list of forms, round and round.

    Each form lasts `every` ticks, and the blueprint's shape stands for the first. One that does not fit, at any of
    the `kicks`, is waited for.
    """

    travels = False

    def __init__(
        self, forms: Sequence[Shape | str], every: int = 1, kicks: Sequence[tuple[int, int]] = ((0, 0),)
    ) -> None:
        if not (isinstance(forms, Sequence) and forms and all(isinstance(each, Shape | str) for each in forms)):
            raise ValueError(f"forms must be a list of one or more shapes, not {forms!r}")
        if not (isinstance(kicks, Sequence) and kicks):
            raise ValueError(f"kicks must be a list of one or more offsets, not {kicks!r}")
        self._forms = [art(form) if isinstance(form, str) else form for form in forms]
        self._every = check_whole("every", every, 1)
        self._kicks = [check_point("a kick", kick) for kick in kicks]
        self._index = 0
        self._age = 0
        self._asked = False

    def step(self, me: Entity, tick: Tick) -> Wish:
        if self._asked and me.shape is not self._forms[self._index]:
            tick.reshape(me, self._forms[self._index], kicks=self._kicks)
            return STILL
        self._age += 1
        self._asked = self._age >= self._every
        if self._asked:
            self._age = 0
            self._index = (self._index + 1) % len(self._forms)
            tick.reshape(me, self._forms[self._index], kicks=self._kicks)
        return STILL
