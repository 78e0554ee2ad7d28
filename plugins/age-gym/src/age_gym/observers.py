"""What an agent is shown. An observer has a `space`, and is called with a playthrough."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import BoardFacts, Playthrough, UsageError
from age_gym.pixels import Pixels
from age_gym.planes import Planes, Tags
from age_gym.reports import Numbers
from age_gym.secrecy import characters_seen
from age_gym.window import Window, window_on


class Observer(Protocol):
    """It may be used for one episode after another, and copied."""

    @property
    def space(self) -> gymnasium.Space[Any]:
        """What its observations are drawn from."""

    def __call__(self, play: Playthrough, viewer: int | None = None) -> Any:
        """A new observation, which shares nothing with an earlier one. With secrets, it is a `viewer`'s."""


class Characters:
    """ASCII codes. Of a block of cells, the first stands for all."""

    def __init__(self, play: Playthrough, window: Window) -> None:
        self.space = gymnasium.spaces.Box(ord(" "), ord("~"), window.shape, np.uint8)
        self._screen = play.screen_size[::-1]
        left, top, width, height, across, down = window
        self._part = slice(top, top + height, down), slice(left, left + width, across)

    def __call__(self, play: Playthrough, viewer: int | None = None) -> NDArray[np.uint8]:
        codes = play.ascii_codes() if viewer is None else characters_seen(play, viewer)
        return np.ascontiguousarray(np.ndarray(self._screen, np.uint8, codes)[self._part])


class Several:
    """A dict of observations."""

    def __init__(self, parts: dict[str, Observer]) -> None:
        self.parts = parts
        self.space = gymnasium.spaces.Dict({name: each.space for name, each in parts.items()})

    def __call__(self, play: Playthrough, viewer: int | None = None) -> dict[str, Any]:
        return {name: each(play, viewer) for name, each in self.parts.items()}


def observer_for(
    play: Playthrough,
    observe: str | Sequence[str] = "planes",
    *,
    tags: Tags | None = None,
    numbers: Sequence[str] | None = None,
    crop: Sequence[int] | None = None,
    cell: Sequence[int] | None = (1, 1),
) -> Observer:
    """The observer that an environment's arguments ask for. `play` is a game at its start."""
    window = window_on(play.screen_size, crop, cell)
    makers: dict[str, Callable[[], Observer]] = {
        "planes": lambda: Planes(play, window, tags),
        "characters": lambda: Characters(play, window),
        "pixels": lambda: Pixels(window),
        "report": lambda: Numbers(play, numbers),
    }
    kinds = list(observe) if isinstance(observe, list | tuple) else [observe]
    if not kinds or not all(isinstance(kind, str) and kind in makers for kind in kinds):
        raise UsageError(f"observe must be one of {', '.join(map(repr, makers))}, or a list of them, not {observe!r}")
    for name, given, kind in (("tags", tags, "planes"), ("numbers", numbers, "report")):
        if given is not None and kind not in kinds:
            raise UsageError(f"{name} has no effect unless observe includes {kind!r}")
    if "report" in kinds and BoardFacts(play.board).has_secrets:
        raise UsageError("this game keeps secrets, which its report may tell: observe planes, characters or pixels")
    return makers[observe]() if isinstance(observe, str) else Several({kind: makers[kind]() for kind in observe})


def names_in(observer: Observer, kind: type[Planes | Numbers]) -> tuple[str, ...]:
    """The names of its planes, or of its numbers, if it has any."""
    parts = observer.parts.values() if isinstance(observer, Several) else [observer]
    return next((each.names for each in parts if isinstance(each, Planes | Numbers) and type(each) is kind), ())
