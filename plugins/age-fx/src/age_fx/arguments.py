"""Checks that refuse a wrong argument at the call, by its name. Bots make effects too, so a right one passes fast."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from age_core import COLOURS, AgeError, Entity, Shape, Text, char, check_number, check_point, check_whole

Place = tuple[float, float]
Area = tuple[int, int, int, int]

_FARTHEST = 10**9
_SHORTEST, _LONGEST = 0.01, 30
_NAMES = frozenset(COLOURS)


def check_place(name: str, place: Any) -> Place:
    """An entity stands for its centre. The effect must not keep it, since copies of a game share their effects."""
    if isinstance(place, Entity):
        return place.centre
    try:
        x, y = place
    except (TypeError, ValueError):
        raise AgeError(f"{name} must be an entity, or a pair such as (30, 8), not {_brief(place)}") from None
    return (
        check_number(f"the x of {name}", x, -_FARTHEST, _FARTHEST),
        check_number(f"the y of {name}", y, -_FARTHEST, _FARTHEST),
    )


def check_area(area: Any) -> Area | None:
    if area is None:
        return None
    if not isinstance(area, tuple | list) or len(area) != 4:
        raise AgeError(f"area must be (x, y, width, height), not {_brief(area)}")
    x, y = check_point("area", (area[0], area[1]))
    return x, y, check_whole("the width of area", area[2], 1), check_whole("the height of area", area[3], 1)


def check_seconds(seconds: float) -> float:
    return check_number("seconds", seconds, _SHORTEST, _LONGEST)


def check_delay(delay: float) -> float:
    return check_number("delay", delay, 0, _LONGEST)


def check_ink(name: str, colour: Any) -> str:
    if isinstance(colour, str) and (colour in _NAMES or _is_one_colour(name, colour)):
        return colour
    raise AgeError(f"{name} must be one colour, as a name or #rrggbb, not {_brief(colour)}")


@lru_cache(maxsize=256)
def _is_one_colour(name: str, colour: str) -> bool:
    try:
        Text(colour=colour)
    except AgeError as error:
        raise AgeError(f"{name}: {error}") from None
    return " on " not in colour


def check_inks(colours: Any) -> tuple[str, ...]:
    if isinstance(colours, str):
        return (check_ink("colours", colours),)
    if not (isinstance(colours, tuple | list) and colours):
        raise AgeError(f"colours must be a colour or a list of them, not {_brief(colours)}")
    return tuple([check_ink("colours", colour) for colour in colours])


def check_characters(characters: Any) -> str:
    if not (isinstance(characters, str) and characters):
        raise AgeError(f"characters must be text such as '*+.', not {_brief(characters)}")
    if not (characters.isascii() and characters.isprintable()):
        _check_each_fits(characters)
    return characters


@lru_cache(maxsize=256)
def _check_each_fits(characters: str) -> None:
    try:
        for character in characters:
            char(character)
    except AgeError as error:
        raise AgeError(f"characters: {error}") from None


def check_shape(name: str, shape: Any) -> Shape:
    if not isinstance(shape, Shape):
        raise AgeError(f"{name} must be a Shape, such as entity.shape or what label() makes, not {_brief(shape)}")
    return shape


def check_choice(name: str, choice: Any, choices: Collection[str]) -> str:
    if not (isinstance(choice, str) and choice in choices):
        raise AgeError(f"{name} must be one of {', '.join(choices)}, not {_brief(choice)}")
    return choice


def _brief(value: object) -> str:
    return ascii(value)[:60]
