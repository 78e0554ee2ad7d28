"""The environment behind the `age` ids, whose observation is the play area's characters."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import BoardFacts, Control, Game, Input, Playthrough, check_whole
from age_gym.actions import NOTHING, Action, index_of
from age_gym.base import BaseEnv, Setup
from age_gym.episode import Episode
from age_gym.secrecy import characters_seen, lone_agent

Observation = NDArray[np.uint8]


class GameEnv(BaseEnv[Observation]):
    """`game` is an installed name, the path of a Python file, or a `Game` class.

    `options`, `mods`, `revision` and `edition` are as for `age_core.Playthrough`. In a real-time game a step lasts
    `frame_skip` ticks.
    """

    def __init__(
        self,
        game: str | os.PathLike[str] | type[Game],
        *,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] | None = (),
        frame_skip: int | None = 1,
        render_mode: str | None = None,
        revision: int | None = None,
        edition: int | None = None,
    ) -> None:
        frame_skip = 1 if frame_skip is None else check_whole("frame_skip", frame_skip, 1)
        setup = Setup(game, options, mods, revision, edition)
        # Controls may be chosen in `setup`, and a wrong option or mod is better told now than at the first reset.
        sample = setup.start()
        super().__init__(setup, sample, frame_skip, render_mode)
        rows = sample.frame().play_area
        self._shape = len(rows), len(rows[0])
        self.action_names = (NOTHING, *sample.controls)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = gymnasium.spaces.Box(ord(" "), ord("~"), self._shape, np.uint8)

        self._frame_skip, self._has_secrets = frame_skip, False
        self._actions = [Action(NOTHING, None, None), *(_action(*pair) for pair in sample.controls.items())]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. `options` holds game options and, under `"mods"`, mods, for this episode only."""
        play = self._start(seed, options)
        self._stepper = Episode(play, frame_skip=self._frame_skip, dialogs="escape")
        self._playthrough, self._has_secrets = play, BoardFacts(play.board).has_secrets
        return self._observe(play), {"score": float(play.game.score), "tick": play.board.ticks}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. The reward is the change in score over all the ticks that it took."""
        play = self._playthrough or self.playthrough
        episode = self._stepper
        episode.step(self._actions[index_of(action, self.action_names)])
        reward, board = episode.gain(), play.board
        info: dict[str, Any] = {"score": episode.score, "tick": board.ticks}
        if board.outcome is not None:
            return self._observe(play), reward, True, False, {**info, "outcome": board.outcome}
        return self._observe(play), reward, False, episode.truncated, info

    def _observe(self, play: Playthrough) -> Observation:
        codes = characters_seen(play, lone_agent(play)) if self._has_secrets else play.ascii_codes()
        return np.ndarray(self._shape, np.uint8, codes)


def _action(name: str, control: Control) -> Action:
    """A control whose key is down for the whole of a step."""
    again = name if control.repeats else None
    return Action(name, Input(name, [name]), Input(again, [name])) if control.holds else Action(name, name, again)
