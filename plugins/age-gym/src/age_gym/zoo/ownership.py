"""Two more planes, by which an agent tells its own entities from its rivals'."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from age_core import Playthrough
from age_gym.window import window_on


class Ownership:
    NAMES = ("(mine)", "(theirs)")

    def __init__(self, play: Playthrough, crop: Sequence[int] | None, cell: Sequence[int]) -> None:
        self._window = window_on(play.screen_size, crop, cell)

    def widen(self, space: gymnasium.Space[Any]) -> gymnasium.Space[Any]:
        if isinstance(space, gymnasium.spaces.Dict):
            return gymnasium.spaces.Dict({**space.spaces, "planes": self.widen(space["planes"])})
        assert space.shape is not None
        return gymnasium.spaces.Box(0, 1, (space.shape[0] + len(self.NAMES), *space.shape[1:]), np.uint8)

    def added_to(self, observation: Any, play: Playthrough, player: int) -> Any:
        """A new observation, which shares nothing with the one that is given."""
        if isinstance(observation, dict):
            return {
                name: self.added_to(part, play, player) if name == "planes" else part.copy()
                for name, part in observation.items()
            }
        left, top, width, height, across, down = self._window
        left, top = left + play.board.camera[0], top + play.board.camera[1]
        planes = np.zeros((len(self.NAMES), *self._window.shape), np.uint8)
        for entity in play.board.entities:
            if entity.player is not None:
                plane = planes[int(entity.player != player)]
                for x, y in entity.cells:
                    if 0 <= x - left < width and 0 <= y - top < height:
                        plane[(y - top) // down, (x - left) // across] = 1
        return np.concatenate((observation, planes))
