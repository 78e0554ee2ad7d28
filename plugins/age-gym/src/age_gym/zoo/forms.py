# mypy: disable-error-code="import-not-found, import-untyped, misc"
"""All agents act at once in a real-time game, and one after another in a turn-based one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

from pettingzoo import AECEnv, ParallelEnv

from age_core import AgeError, UsageError
from age_gym.base import GameSource
from age_gym.zoo.table import Table

_Each = dict[str, Any]


class Parallel(Table, ParallelEnv):
    def __init__(self, game: GameSource, **arguments: Any) -> None:
        Table.__init__(self, game, **arguments)
        if self._takes_turns:
            raise UsageError("this game is turn-based, so its agents do not act at once: use aec_env")

    def reset(self, seed: int | None = None, options: _Each | None = None) -> tuple[_Each, _Each]:
        self._begin(seed, options)
        return self._observations(self.agents), self._infos()

    def step(self, actions: Mapping[str, SupportsIndex]) -> tuple[_Each, _Each, _Each, _Each, _Each]:
        """An agent that is left out does nothing."""
        rewards = self._act(actions)
        terminations, truncations = self._endings()
        result = self._observations(self.agents), rewards, terminations, truncations, self._infos()
        self.agents = [agent for agent in self.agents if not (terminations[agent] or truncations[agent])]
        return result


class TurnTaking(Table, AECEnv):
    def __init__(self, game: GameSource, **arguments: Any) -> None:
        Table.__init__(self, game, **arguments)
        if not self._takes_turns:
            raise UsageError("this game is played in real time, so its agents act at once: use parallel_env")

    def reset(self, seed: int | None = None, options: _Each | None = None) -> None:
        self._begin(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._catch_up()

    def observe(self, agent: str) -> Any:
        return self._observations([agent])[agent]

    def step(self, action: SupportsIndex | None) -> None:
        """Once the game is over, each agent takes None in its turn, and leaves."""
        agent = self.agents and self.agent_selection
        if agent and (self.terminations[agent] or self.truncations[agent]):
            self._was_dead_step(action)
            return
        self.rewards = self._act({agent: action} if agent else {})  # type: ignore[dict-item]
        self._cumulative_rewards[self.agent_selection] = 0
        self._accumulate_rewards()
        self._catch_up()

    def _catch_up(self) -> None:
        self.terminations, self.truncations = self._endings()
        self.infos = self._infos()
        turn = getattr(self.playthrough.board, "turn", None) if len(self._players) > 1 else None
        if f"player_{turn}" in self._players:
            self.agent_selection = f"player_{turn}"
        elif turn is None and self._has_secrets:  # All may act, as when they lay out their pieces, so they go round.
            self.agent_selection = self.agents[self._steps % len(self.agents)]
        elif turn is None and len(self._players) > 1:
            raise AgeError("this game does not say whose turn it is: it should set board.turn")
