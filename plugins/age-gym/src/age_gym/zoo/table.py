"""What both forms have in common: an agent for each person, and what each sees and earns."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding

from age_core import AgeError, Playthrough, UsageError, check_whole
from age_gym.actions import Action, actions_for, index_of
from age_gym.base import RENDER_MODES, GameSource, Setup, check_render_mode, rendered, steps_a_second
from age_gym.episode import SEEDS, Episode, check_number, frame_skip_for, outcome_rewards
from age_gym.observers import names_in, observer_for
from age_gym.planes import Planes, Tags
from age_gym.reports import Numbers
from age_gym.zoo.ownership import Ownership


class Table:
    """The README has each argument."""

    def __init__(
        self,
        game: GameSource,
        *,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        revision: int | None = None,
        observe: str | Sequence[str] = "planes",
        tags: Tags | None = None,
        numbers: Sequence[str] | None = None,
        crop: Sequence[int] | None = None,
        cell: Sequence[int] = (1, 1),
        actions: Sequence[str] | None = None,
        frame_skip: int | None = None,
        sticky_actions: float = 0,
        score_reward: float = 0,
        outcome_reward: float | Mapping[str, float] = 1,
        max_episode_steps: int | None = 27_000,
        render_mode: str | None = None,
    ) -> None:
        self._setup = Setup(game, options, mods, revision)
        sample = self._setup.start()
        self._takes_turns = sample.game.tick is None
        self._players = _people_in(sample)
        if not self._players:
            raise UsageError("with these options only computers play, so there is no agent")
        self._frame_skip = frame_skip_for(sample, frame_skip)
        self._sticky_actions = check_number("sticky_actions", sticky_actions, 0, 1)
        self._score_reward = check_number("score_reward", score_reward)
        self._outcome_rewards = outcome_rewards(outcome_reward)
        self._most_steps = None if max_episode_steps is None else check_whole("max_episode_steps", max_episode_steps, 1)
        self._actions = actions_for(sample, actions)
        Episode(sample)  # a game may add nothing until its title has gone
        self._observer = observer_for(sample, observe, tags=tags, numbers=numbers, crop=crop, cell=cell)
        planes = names_in(self._observer, Planes)
        self._ownership = Ownership(sample, crop, cell) if planes else None
        space = self._observer.space if self._ownership is None else self._ownership.widen(self._observer.space)

        self.render_mode = check_render_mode(render_mode)
        self.metadata: dict[str, Any] = {
            "name": f"age_{sample.name}",
            "render_modes": RENDER_MODES,
            "render_fps": steps_a_second(sample, self._frame_skip),
            "is_parallelizable": not self._takes_turns,
        }
        self.possible_agents = list(self._players)
        self.agents: list[str] = []
        self.action_names = tuple(each.name for each in self._actions)
        self.plane_names = (*planes, *Ownership.NAMES) if planes else ()
        self.number_names = names_in(self._observer, Numbers)
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {
            agent: gymnasium.spaces.Discrete(len(self._actions)) for agent in self._players
        }
        self.observation_spaces = {agent: copy.deepcopy(space) for agent in self._players}
        self._random: np.random.Generator | None = None
        self._episode: Episode | None = None
        self._score, self._steps = 0.0, 0

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    @property
    def playthrough(self) -> Playthrough:
        return self._running.play

    def render(self) -> Any:
        return rendered(self.playthrough, self.render_mode) if self.render_mode else None

    def report(self) -> Any:
        return copy.deepcopy(self.playthrough.game.report())

    def record(self, path: str | os.PathLike[str]) -> None:
        self.playthrough.record(path)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    @property
    def _running(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._episode

    def _begin(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        # PettingZoo's own tests reset every environment with {"options": 1}.
        chosen = {name: value for name, value in (options or {}).items() if name != "options"}
        if seed is not None or self._random is None:
            self._random, _ = seeding.np_random(seed)
        self._episode = None  # if this fails, the last episode must not seem to go on
        play = self._setup.start(int(self._random.integers(SEEDS)) if seed is None else seed, chosen)
        if _people_in(play) != self._players:
            raise AgeError("these options change the players, and so the agents: give them when it is made")
        self._score, self._steps = float(play.game.score), 0
        self._episode = Episode(play, frame_skip=self._frame_skip, sticky_actions=self._sticky_actions)
        self.agents = self.possible_agents[:]

    def _act(self, actions: Mapping[str, SupportsIndex]) -> dict[str, float]:
        """Returns each agent's reward."""
        episode = self._running
        if not self.agents:
            raise ResetNeeded("the episode is over: call reset()")
        chosen: dict[int, Action] = {}
        for agent, action in actions.items():
            if agent not in self._players:
                raise UsageError(f"there is no agent {agent!r}: the game has {', '.join(self._players)}")
            chosen[self._players[agent]] = self._actions[index_of(action, self.action_names)]
        episode.step_players(dict(sorted(chosen.items())))
        self._steps += 1
        score = float(episode.play.game.score)
        shared, self._score = (score - self._score) * self._score_reward, score
        outcomes = {agent: episode.outcome_for(player) for agent, player in self._players.items()}
        return {agent: shared + (self._outcome_rewards[each] if each else 0) for agent, each in outcomes.items()}

    def _endings(self) -> tuple[dict[str, bool], dict[str, bool]]:
        """Whether each is terminated, and whether truncated. They all go together."""
        is_over = self.playthrough.board.outcome is not None
        is_cut_short = not is_over and (self._running.truncated or self._steps == self._most_steps)
        return dict.fromkeys(self.agents, is_over), dict.fromkeys(self.agents, is_cut_short)

    def _observations(self, agents: Sequence[str]) -> dict[str, Any]:
        play = self.playthrough
        common = self._observer(play)
        if self._ownership is None:
            return {agent: copy.deepcopy(common) for agent in agents}
        return {agent: self._ownership.added_to(common, play, self._players[agent]) for agent in agents}

    def _infos(self) -> dict[str, dict[str, Any]]:
        common = {"score": float(self.playthrough.game.score), "tick": self.playthrough.board.ticks}
        outcomes = {agent: self._running.outcome_for(self._players[agent]) for agent in self.agents}
        return {agent: {**common, "outcome": each} if each else {**common} for agent, each in outcomes.items()}


def _people_in(play: Playthrough) -> dict[str, int]:
    return {f"player_{each.number}": each.number for each in play.players if not each.is_computer}
