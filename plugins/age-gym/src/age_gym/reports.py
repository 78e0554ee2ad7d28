"""The numbers in a game's report, as a vector."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Playthrough, UsageError
from age_gym.arguments import check_names

_Path = tuple[Any, ...]

_ABSENT = -1.0  # and not 0, which is often the first player
_LARGEST = float(np.finfo(np.float32).max)


class Numbers:
    """The places are those that hold a number, or None, in the first report. Each is named by its path: `scores.0`."""

    def __init__(self, play: Playthrough, names: Sequence[str] | None = None) -> None:
        paths = {".".join(map(str, path)) or "report": path for path in _paths(play.game.report(), ())}
        if not paths:
            raise UsageError("this game's report() has no numbers to observe")
        chosen = []
        for name in paths if names is None else check_names("numbers", names, f"of {', '.join(paths)}"):
            if not (found := [each for each in paths if f"{each}.".startswith(f"{name}.")]):
                raise UsageError(f"the game's report has no number {name!r}; it has {', '.join(paths)}")
            chosen += found
        self.names = tuple(dict.fromkeys(chosen))
        self.space = gymnasium.spaces.Box(-_LARGEST, _LARGEST, (len(self.names),), np.float32)
        self._paths = [paths[name] for name in self.names]

    def __call__(self, play: Playthrough, viewer: int | None = None) -> NDArray[np.float32]:
        report = play.game.report()
        return np.array([_number_at(report, path) for path in self._paths], np.float32)


def _parts(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, dict | Mapping):
        return value
    if isinstance(value, list | tuple):
        return dict(zip(getattr(value, "_fields", range(len(value))), value, strict=True))
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    return {}


def _paths(value: object, path: _Path) -> Iterator[_Path]:
    if isinstance(value, Real) or (value is None and path):
        yield path
    for key, part in _parts(value).items():
        yield from _paths(part, (*path, key))


def _number_at(value: Any, path: _Path) -> float:
    for key in path:
        value = _parts(value).get(key)
    if not isinstance(value, int | float | Real) or value != value:
        return _ABSENT
    return float(max(-_LARGEST, min(value, _LARGEST)))
