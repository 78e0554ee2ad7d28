"""What both forms have in common: an agent for each person, and what each sees and earns."""

from __future__ import annotations

import copy
import os
import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding

from age_core import AgeError, BoardFacts, Playthrough, UsageError, check_whole
from age_gym.actions import Action, actions_for, index_of
from age_gym.arguments import check_options, check_setting
from age_gym.base import RENDER_MODES, GameSource, Setup, check_render_mode, rendered, steps_a_second
from age_gym.episode import SEEDS, Episode, frame_skip_for, outcome_rewards
from age_gym.observers import names_in, observer_for
from age_gym.planes import Planes, Tags
from age_gym.reports import Numbers
from age_gym.zoo.ownership import Ownership

# PettingZoo has no wrapper that makes "human" out of "rgb_array", as Gymnasium's `make` does.
_RENDER_MODES = ("human", *RENDER_MODES)
_CLEAR_SCREEN = "\x1b[H\x1b[J"


class Table:
    """The README has each argument."""

    def __init__(
        self,
        game: GameSource,
        *,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] | None = (),
        revision: int | None = None,
        edition: int | None = None,
        observe: str | Sequence[str] = "planes",
        tags: Tags | None = None,
        numbers: Sequence[str] | None = None,
        crop: Sequence[int] | None = None,
        cell: Sequence[int] | None = (1, 1),
        actions: Sequence[str] | None = None,
        frame_skip: int | None = None,
        sticky_actions: float = 0,
        score_reward: float = 0,
        outcome_reward: float | Mapping[str, float] = 1,
        max_episode_steps: int | None = 27_000,
        render_mode: str | None = None,
    ) -> None:
        self._setup = Setup(game, options, mods, revision, edition)
        sample = self._setup.start()
        self._takes_turns = sample.game.tick is None
        self._has_secrets = BoardFacts(sample.board).has_secrets
        self._players = _people_in(sample)
        if not self._players:
            raise UsageError("with these options only computers play, so there is no agent")
        self._frame_skip = frame_skip_for(sample, frame_skip)
        self._sticky_actions = check_setting("sticky_actions", sticky_actions, 0, 1)
        self._score_reward = check_setting("score_reward", score_reward)
        self._outcome_rewards = outcome_rewards(outcome_reward)
        self._most_steps = _time_limit(max_episode_steps)
        self._actions = actions_for(sample, actions)
        Episode(sample)  # a game may add nothing until its title has gone
        self._observer = observer_for(sample, observe, tags=tags, numbers=numbers, crop=crop, cell=cell)
        planes = names_in(self._observer, Planes)
        self._ownership = Ownership(sample, crop, cell) if planes else None
        space = state_space = self._observer.space
        if self._ownership is not None:
            space, state_space = self._ownership.observation_space(space), self._ownership.state_space(space)

        self.render_mode = check_render_mode(render_mode, _RENDER_MODES)
        self.metadata: dict[str, Any] = {
            "name": f"age_{sample.name}",
            "render_modes": list(_RENDER_MODES),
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
        self.state_space = state_space
        self._random: np.random.Generator | None = None
        self._episode: Episode | None = None
        self._steps = 0

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    @property
    def playthrough(self) -> Playthrough:
        return self._running.play

    def state(self) -> Any:
        """The observation of no agent in particular. Among planes it has one for each player's entities."""
        play = self.playthrough
        common = self._observer(play)
        return common if self._ownership is None else self._ownership.state(common, play)

    def render(self) -> Any:
        if self.render_mode != "human":
            return rendered(self.playthrough, self.render_mode) if self.render_mode else None
        is_watched = sys.stdout.isatty()
        print(_CLEAR_SCREEN * is_watched + rendered(self.playthrough, "ansi"), flush=True)
        if is_watched:
            time.sleep(1 / self.metadata["render_fps"])
        return None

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
        chosen = {name: value for name, value in check_options(options).items() if name != "options"}
        if seed is not None or self._random is None:
            self._random, _ = seeding.np_random(seed)
        self._episode = None  # if this fails, the last episode must not seem to go on
        play = self._setup.start(int(self._random.integers(SEEDS)) if seed is None else seed, chosen)
        if _people_in(play) != self._players:
            raise AgeError("these options change the players, and so the agents: give them when it is made")
        self._steps = 0
        self._episode = Episode(play, frame_skip=self._frame_skip, sticky_actions=self._sticky_actions)
        self.agents = self.possible_agents[:]
        if self.render_mode == "human":
            self.render()

    def _act(self, actions: Mapping[str, SupportsIndex]) -> dict[str, float]:
        """Returns each agent's reward."""
        episode = self._running
        if not self.agents:
            raise ResetNeeded("the episode is over: call reset()")
        if not isinstance(actions, Mapping):
            raise UsageError(f"actions must be a dict, such as {{{self.agents[0]!r}: 0}}, not {actions!r}")
        chosen: dict[int, Action] = {}
        for agent, action in actions.items():
            self._check_agent(agent)
            chosen[self._players[agent]] = self._actions[index_of(action, self.action_names)]
        episode.step_players(dict(sorted(chosen.items())))
        self._steps += 1
        if self.render_mode == "human":
            self.render()
        shared = episode.gain() * self._score_reward
        outcomes = {agent: episode.outcome_for(player) for agent, player in self._players.items()}
        return {agent: shared + (self._outcome_rewards[each] if each else 0) for agent, each in outcomes.items()}

    def _check_agent(self, agent: str) -> None:
        if agent not in self._players:
            raise UsageError(f"there is no agent {agent!r}: the game has {', '.join(self._players)}")

    def _endings(self) -> tuple[dict[str, bool], dict[str, bool]]:
        """Whether each is terminated, and whether truncated. They all go together."""
        is_over = self.playthrough.board.outcome is not None
        is_cut_short = not is_over and (self._running.truncated or self._steps == self._most_steps)
        return dict.fromkeys(self.agents, is_over), dict.fromkeys(self.agents, is_cut_short)

    def _observations(self, agents: Sequence[str]) -> dict[str, Any]:
        play = self.playthrough
        for agent in agents:
            self._check_agent(agent)
        if self._has_secrets:
            seen = {agent: self._observer(play, self._players[agent]) for agent in agents}
        else:
            seen = dict.fromkeys(agents, self._observer(play))
        if self._ownership is None:
            return {agent: copy.deepcopy(seen[agent]) for agent in agents}
        return {agent: self._ownership.observation(seen[agent], play, self._players[agent]) for agent in agents}

    def _infos(self) -> dict[str, dict[str, Any]]:
        common = {"score": float(self.playthrough.game.score), "tick": self.playthrough.board.ticks}
        outcomes = {agent: self._running.outcome_for(self._players[agent]) for agent in self.agents}
        return {agent: {**common, "outcome": each} if each else {**common} for agent, each in outcomes.items()}


def _time_limit(given: int | None) -> int | None:
    """Gymnasium's way to ask for no limit is -1."""
    steps = -1 if given is None else check_whole("max_episode_steps", given, -sys.maxsize)
    if steps < 1 and steps != -1:
        raise UsageError(f"max_episode_steps must be at least 1, or -1 for no limit, not {steps}")
    return None if steps == -1 else steps


def _people_in(play: Playthrough) -> dict[str, int]:
    return {f"player_{each.number}": each.number for each in play.players if not each.is_computer}
