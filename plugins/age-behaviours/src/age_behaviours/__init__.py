"""AGE's standard movements, responses and spawn rules. Use them by name, not by import."""

from __future__ import annotations

from collections.abc import Callable

from age_behaviours import animation, contact, control, holding, looping, responses, spawn_rules, travel
from age_core import Movement, Response, hookimpl

__all__: list[str] = []


@hookimpl
def age_movements() -> dict[str, Callable[..., Movement]]:
    return {
        "straight": travel.Straight,
        "gravity": travel.Gravity,
        "accelerate": travel.Accelerate,
        "aim": travel.Aim,
        "player": control.Player,
        "steer": control.Steer,
        "jump": control.Jump,
        "run": holding.Run,
        "leap": holding.Leap,
        "cycle": animation.Cycle,
        "loop": looping.Loop,
        "expire": animation.Expire,
    }


@hookimpl
def age_responses() -> dict[str, Callable[..., Response]]:
    return {
        "pass": responses.Pass,
        "block": responses.Block,
        "stop": responses.Stop,
        "bounce": responses.Bounce,
        "push": contact.Push,
        "carry": contact.Carry,
        "ride": contact.Ride,
        "ledge": contact.Ledge,
        "damage": responses.Damage,
        "destroy": responses.Destroy,
        "win": responses.Win,
        "lose": responses.Lose,
    }


@hookimpl
def age_spawn_rules() -> dict[str, Callable[..., object]]:
    return {
        "every": spawn_rules.Every,
        "chance": spawn_rules.Chance,
        "on_action": spawn_rules.OnAction,
        "on_destroy": spawn_rules.OnDestroy,
        "when": spawn_rules.When,
    }
