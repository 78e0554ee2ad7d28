"""The environment behind the `age` ids, whose observation is the play area's characters."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Control, Game, Input, Playthrough, check_whole
from age_gym.actions import NOTHING, index_of
from age_gym.base import BaseEnv, Setup
from age_gym.episode import LAST_TICK, MOST_COMPUTER_TICKS

Observation = NDArray[np.uint8]

_LAST_TICK = LAST_TICK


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

        self._frame_skip = frame_skip
        self._pressed = [None, *(_input(name, name, control) for name, control in sample.controls.items())]
        self._held = [
            None,
            *(_input(name if each.repeats else None, name, each) for name, each in sample.controls.items()),
        ]
        self._score = 0.0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. `options` holds game options and, under `"mods"`, mods, for this episode only."""
        play = self._start(seed, options)
        # Taken first, so that an episode's rewards add up to its whole change of score.
        self._score = float(play.game.score)
        play.run_until_waiting(MOST_COMPUTER_TICKS)
        self._playthrough = play
        return self._observe(play), {"score": float(play.game.score), "tick": play.board.ticks}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. The reward is the change in score over all the ticks that it took."""
        play = self._playthrough or self.playthrough
        index = index_of(action, self.action_names)

        game, board = play.game, play.board
        ticks_left, stalled = _LAST_TICK - board.ticks, False
        if game.tick is None:
            if ticks_left and play.waiting:
                play.step(self._pressed[index])
            play.run_until_waiting(min(MOST_COMPUTER_TICKS, _LAST_TICK - board.ticks))
            game, board = play.game, play.board  # an undo makes new ones
            if play.dialog is not None and "escape" in play.dialog.keys and board.ticks < _LAST_TICK:
                play.step("ui.escape")  # the agent has no action that would close it
            stalled = not play.waiting
        elif ticks_left:
            play.step(self._pressed[index])
            if self._frame_skip > 1:
                for _ in range(min(self._frame_skip, ticks_left) - 1):
                    play.step(self._held[index])

        score, tick, outcome = float(game.score), board.ticks, board.outcome
        reward, self._score = score - self._score, score
        if outcome is not None:
            return self._observe(play), reward, True, False, {"score": score, "tick": tick, "outcome": outcome}
        return self._observe(play), reward, False, stalled or tick >= _LAST_TICK, {"score": score, "tick": tick}

    def _observe(self, play: Playthrough) -> Observation:
        return np.ndarray(self._shape, np.uint8, play.ascii_codes())


def _input(action: str | None, key_down: str, control: Control) -> Input | str | None:
    return Input(action, held=[key_down]) if control.holds else action
