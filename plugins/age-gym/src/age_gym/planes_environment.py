"""The environment behind the `age-planes` ids."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
from gymnasium.error import ResetNeeded

from age_core import Board, BoardFacts, Game, Playthrough, UsageError
from age_gym.actions import actions_for, index_of
from age_gym.arguments import check_setting
from age_gym.base import BaseEnv, Setup
from age_gym.episode import Episode, frame_skip_for, outcome_rewards
from age_gym.observers import names_in, observer_for
from age_gym.planes import Planes
from age_gym.reports import Numbers
from age_gym.secrecy import lone_agent


class PlanesEnv(BaseEnv[Any]):
    """A game as a plane for each tag, with combinations of keys among its actions.

    The arguments are in the README of age-gym.
    """

    plane_names: tuple[str, ...]
    """The name of each plane: its tag, or its key in `tags`."""
    number_names: tuple[str, ...]
    """The name of each number that is observed of the report, such as `"lives"` or `"scores.0"`."""
    frame_skip: int
    """Ticks in a step of a real-time game."""

    def __init__(
        self,
        game: str | os.PathLike[str] | type[Game],
        *,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] | None = (),
        revision: int | None = None,
        edition: int | None = None,
        observe: str | Sequence[str] = "planes",
        tags: Sequence[str] | Mapping[str, str | Sequence[str]] | None = None,
        numbers: Sequence[str] | None = None,
        crop: Sequence[int] | None = None,
        cell: Sequence[int] | None = (1, 1),
        actions: Sequence[str] | None = None,
        dialogs: Literal["dismiss", "ask"] = "dismiss",
        frame_skip: int | None = None,
        sticky_actions: float = 0,
        score_reward: float = 1,
        outcome_reward: float | Mapping[str, float] = 0,
        render_mode: str | None = None,
    ) -> None:
        if dialogs not in ("dismiss", "ask"):
            raise UsageError(f"dialogs must be 'dismiss' or 'ask', not {dialogs!r}")
        self._dialogs, self._asks_dialogs = dialogs, dialogs == "ask"
        self._sticky_actions = check_setting("sticky_actions", sticky_actions, 0, 1)
        self._score_reward = check_setting("score_reward", score_reward)
        self._outcome_rewards = outcome_rewards(outcome_reward)

        setup = Setup(game, options, mods, revision, edition)
        sample = setup.start()
        self.frame_skip = frame_skip_for(sample, frame_skip)
        super().__init__(setup, sample, self.frame_skip, render_mode)
        self._actions = actions_for(sample, actions, dialogs=self._asks_dialogs)
        self.action_names = tuple(each.name for each in self._actions)
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        self._episode = self._begin(sample)  # a game may add nothing until its title has gone
        self._observer = observer_for(sample, observe, tags=tags, numbers=numbers, crop=crop, cell=cell)
        self.observation_space = self._observer.space
        self.plane_names, self.number_names = names_in(self._observer, Planes), names_in(self._observer, Numbers)
        self._is_over = self._has_secrets = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Start an episode. `options` holds game options and, under `"mods"`, mods, for this episode only."""
        play = self._start(seed, options)
        self._episode, self._is_over = self._begin(play), False
        self._playthrough, self._has_secrets = play, BoardFacts(play.board).has_secrets
        return self._observe(play), self._info(play.board, play, float(play.game.score))

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take an action. The reward is for the change in score, and at the end for the outcome."""
        play, episode = self._playthrough, self._episode
        if play is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        episode.step(self._actions[index_of(action, self.action_names)])
        reward = episode.gain() * self._score_reward
        board = play.board
        info = self._info(board, play, episode.score)
        if board.outcome is None:
            return self._observe(play), reward, False, episode.truncated, info
        person = next((each.number for each in play.players if not each.is_computer), 1)
        info["outcome"] = episode.outcome_for(person)
        if not self._is_over:
            reward, self._is_over = reward + self._outcome_rewards[info["outcome"]], True
        return self._observe(play), reward, True, False, info

    def _observe(self, play: Playthrough) -> Any:
        return self._observer(play, lone_agent(play) if self._has_secrets else None)

    def _begin(self, play: Playthrough) -> Episode:
        return Episode(play, frame_skip=self.frame_skip, sticky_actions=self._sticky_actions, dialogs=self._dialogs)

    def _info(self, board: Board, play: Playthrough, score: float) -> dict[str, Any]:
        info: dict[str, Any] = {"score": score, "tick": board.ticks}
        if self._asks_dialogs:
            info["dialog"] = "" if play.dialog is None else play.dialog.prompt()
        return info
