"""What makes a function a scene of the tour."""

from collections.abc import Callable
from typing import NamedTuple

from age_core import Board, Text

Status = Callable[[], Text]
"""What a scene may return, to write in the status line beside its name."""
Build = Callable[[Board], Status | None]


class Scene(NamedTuple):
    name: str
    caption: str
    keys: str
    """What the player can do in it, if anything."""
    ticks: int
    """How long it runs, with no key pressed, before it replays."""
    build: Build


def scene(caption: str, *, keys: str = "", ticks: int = 120) -> Callable[[Build], Scene]:
    """Make a scene, named after its function, from one that fills an empty board."""
    return lambda build: Scene(build.__name__.strip("_").replace("_", "-"), caption, keys, ticks, build)
