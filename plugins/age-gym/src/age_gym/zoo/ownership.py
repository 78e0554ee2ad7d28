"""More planes, which tell whose each entity is: an agent's own or its rivals'; or, in the state, which player's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np

from age_core import BoardFacts, Playthrough
from age_gym.secrecy import entities_seen
from age_gym.window import window_on


class Ownership:
    NAMES = ("(mine)", "(theirs)")

    def __init__(self, play: Playthrough, crop: Sequence[int] | None, cell: Sequence[int] | None) -> None:
        self._window = window_on(play.screen_size, crop, cell)
        self._player_count = len(play.players)

    def observation_space(self, common: gymnasium.Space[Any]) -> gymnasium.Space[Any]:
        return _widened(common, len(self.NAMES))

    def state_space(self, common: gymnasium.Space[Any]) -> gymnasium.Space[Any]:
        return _widened(common, self._player_count)

    def observation(self, common: Any, play: Playthrough, player: int) -> Any:
        return self._added_to(common, play, player, len(self.NAMES), lambda owner: int(owner != player))

    def state(self, common: Any, play: Playthrough) -> Any:
        return self._added_to(common, play, None, self._player_count, lambda owner: owner - 1)

    def _added_to(
        self, observation: Any, play: Playthrough, viewer: int | None, count: int, plane_of: Callable[[int], int]
    ) -> Any:
        """A new observation, which shares nothing with the one that is given."""
        if isinstance(observation, dict):
            return {
                name: self._added_to(part, play, viewer, count, plane_of) if name == "planes" else part.copy()
                for name, part in observation.items()
            }
        left, top, width, height, across, down = self._window
        camera = BoardFacts(play.board).camera_of(viewer)
        left, top = left + camera[0], top + camera[1]
        planes = np.zeros((count, *self._window.shape), np.uint8)
        for entity in entities_seen(play, viewer):
            # A player who joins in play has no plane in the state, whose space is fixed at the start.
            if entity.player is not None and (index := plane_of(entity.player)) < count:
                plane = planes[index]
                for x, y in entity.cells:
                    if 0 <= x - left < width and 0 <= y - top < height:
                        plane[(y - top) // down, (x - left) // across] = 1
        return np.concatenate((observation, planes))


def _widened(space: gymnasium.Space[Any], count: int) -> gymnasium.Space[Any]:
    if isinstance(space, gymnasium.spaces.Dict):
        return gymnasium.spaces.Dict({**space.spaces, "planes": _widened(space["planes"], count)})
    assert space.shape is not None
    return gymnasium.spaces.Box(0, 1, (space.shape[0] + count, *space.shape[1:]), np.uint8)
