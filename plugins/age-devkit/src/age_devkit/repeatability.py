"""Whether a run depends on nothing but its seed, and if not, why."""

from __future__ import annotations

import contextlib
import itertools
import random
import sys
from collections.abc import Callable, Iterator

Trial = Callable[[int], Iterator[object]]

_HEAD_START = 7
_SHARED = "state is shared between instances: {}. Keep it on self, or in tick.shared"
_CHANCE = "chance does not come from the board: {}. Use tick.random or board.random"


def unrepeatable(trial: Trial, factory: object) -> str | None:
    """The fault, if there is one. Whatever the trial raises is let through."""
    dice = random.getstate()
    first = list(trial(0))
    if random.getstate() != dice:
        return _CHANCE.format("it draws from the random module")
    before = _lasting_state(factory)
    if list(trial(0)) != first:
        changed = [name for name, value in _lasting_state(factory).items() if before.get(name) != value]
        if changed:
            return _SHARED.format(f"{changed[0]} changes, and two runs with one seed differ")
        return _CHANCE.format("two runs with one seed differ") + ", and keep no state outside the instance"
    # State that each new instance resets looks sound until two are alive at once.
    second = list(trial(1))
    if _side_by_side(trial(0), trial(1)) != (first, second):
        return _SHARED.format("a run changes when another goes on beside it")
    return None


def _side_by_side(leader: Iterator[object], follower: Iterator[object]) -> tuple[list[object], list[object]]:
    led = list(itertools.islice(leader, _HEAD_START))
    followed = []
    for each in follower:
        followed.append(each)
        led += itertools.islice(leader, 1)
    return [*led, *leader], followed


def _lasting_state(factory: object) -> dict[str, str]:
    """What outlives an instance: the variables of its module and classes, and its default arguments."""
    module = sys.modules.get(getattr(factory, "__module__", ""))
    owners = [*getattr(factory, "__mro__", ())[:-1], *filter(None, [module])]
    state = {}
    for owner in owners:
        for name, value in list(vars(owner).items()):
            if name == "__init__":
                name, value = "__init__'s default argument", getattr(value, "__defaults__", None)
            if not name.endswith("__"):
                with contextlib.suppress(Exception):  # a repr is the plugin's code too
                    state[f"{owner.__name__}.{name}"] = repr(value)
    return state
