"""Seat a trained policy at a game, where it sees and acts as it did in its environment."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium

from age_core import AgeError, Input, Playthrough, UsageError
from age_gym.actions import Action, index_of
from age_gym.environment import GameEnv
from age_gym.planes_environment import PlanesEnv


class PolicyBot:
    """A bot that gives `policy` the observations of `env`, and takes the action whose number it returns.

    `env` is made as it was for training. Its observation wrappers are applied, and each action lasts for its
    `frame_skip`. It is never stepped, so a wrapper that changes observations or actions in any other way is refused.
    """

    def __init__(self, env: gymnasium.Env[Any, Any], policy: Callable[[Any], SupportsIndex]) -> None:
        base = getattr(env, "unwrapped", None)
        if not isinstance(base, GameEnv | PlanesEnv):
            raise UsageError(f"env must be one of age-gym's Gymnasium environments, not {ascii(env)[:80]}")
        self._env, self._policy, self._transforms = base, policy, _transforms_of(env)
        self._action: Action | None = None
        self._began = 0

    def check(self, play: Any) -> None:
        """Refuse a game that is not the environment's."""
        if not isinstance(play, Playthrough):
            raise AgeError("a policy cannot play a game with secrets, where a bot has only its screen")
        trained = self._env._setup.start()
        if (play.name, [*play.controls], play.screen_size) != (trained.name, [*trained.controls], trained.screen_size):
            raise AgeError(f"its policy is for {trained.name}, with the controls and screen that it had in training")

    def choose(self, play: Playthrough, player: int) -> str | Input | None:
        """The policy's action, or between its steps the keys that it is holding."""
        env, ticks = self._env, play.board.ticks
        if play.dialog is not None and not (isinstance(env, PlanesEnv) and env._asks_dialogs):
            self._action = None
            return "ui.escape" if "escape" in play.dialog.keys else "ui.enter"
        is_running = play.game.tick is not None and play.dialog is None
        if self._action is not None and is_running and 0 < ticks - self._began < self._frame_skip:
            return self._action.rest
        observation = env._observe(play)
        for transform in self._transforms:
            observation = transform(observation)
        self._action, self._began = env._actions[index_of(self._policy(observation), env.action_names)], ticks
        return self._action.first

    @property
    def _frame_skip(self) -> int:
        return self._env.frame_skip if isinstance(self._env, PlanesEnv) else self._env._frame_skip


def _transforms_of(env: gymnasium.Env[Any, Any]) -> list[Callable[[Any], Any]]:
    """Those of its observation wrappers, from the inside out."""
    transforms: list[Callable[[Any], Any]] = []
    while isinstance(env, gymnasium.Wrapper):
        inner = env.env
        if isinstance(env, gymnasium.ObservationWrapper):
            transforms.insert(0, env.observation)
        elif isinstance(env, gymnasium.ActionWrapper) or env.observation_space != inner.observation_space:
            raise UsageError(f"a bot cannot apply {type(env).__name__}: leave it out, and do its work in the policy")
        env = inner
    return transforms
