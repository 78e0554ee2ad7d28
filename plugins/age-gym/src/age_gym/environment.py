"""A playthrough behind Gymnasium's interface."""

from __future__ import annotations

import copy
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import NDArray

from age_core import AgeError, Control, Game, Input, Playthrough, UsageError, check_whole

Observation = NDArray[np.uint8]

_LAST_TICK = 10_000_000  # the engine refuses to go further
_MOST_COMPUTER_TICKS = 10_000
_SEEDS = 1_000_000_000
_NOTHING = "."  # as `age run --actions` writes it


class GameEnv(gymnasium.Env[Observation, SupportsIndex]):
    """`game` is an installed name, the path of a Python file, or a `Game` class.

    `options`, `mods` and `revision` are as for `age_core.Playthrough`. In a real-time game a step lasts `frame_skip`
    ticks.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi"]}
    action_names: tuple[str, ...]
    """The name of each action: `"."` for doing nothing, and then the game's controls."""

    def __init__(
        self,
        game: str | os.PathLike[str] | type[Game],
        *,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        frame_skip: int = 1,
        render_mode: str | None = None,
        revision: int | None = None,
    ) -> None:
        frame_skip = check_whole("frame_skip", frame_skip, 1)
        if render_mode not in (None, "ansi"):
            raise UsageError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._source, self._options, self._mods = game, dict(options or {}), _listed(mods)
        self._revision = revision

        # Controls may be chosen in `setup`, and a wrong option or mod is better told now than at the first reset.
        sample = Playthrough(game, options=self._options, mods=self._mods, revision=revision)
        rows = sample.frame().play_area
        self._shape = len(rows), len(rows[0])
        self.action_names = (_NOTHING, *sample.controls)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = gymnasium.spaces.Box(ord(" "), ord("~"), self._shape, np.uint8)
        seconds = sample.game.pace if sample.game.tick is None else sample.game.tick * frame_skip
        self.metadata = {**self.metadata, "render_fps": 1 / seconds if seconds else 1}

        self._frame_skip = frame_skip
        self._pressed = [None, *(_input(name, name, control) for name, control in sample.controls.items())]
        self._held = [
            None,
            *(_input(name if each.repeats else None, name, each) for name, each in sample.controls.items()),
        ]
        self._playthrough: Playthrough | None = None
        self._score = 0.0

    @property
    def playthrough(self) -> Playthrough:
        """This episode, with its `game` and `board`."""
        if self._playthrough is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._playthrough

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. `options` holds game options and, under `"mods"`, mods, for this episode only."""
        super().reset(seed=seed)
        self._playthrough = None  # if this fails, the last episode must not seem to go on
        chosen = dict(options or {})
        mods = _listed(chosen.pop("mods", self._mods))
        if seed is None:
            seed = int(self.np_random.integers(_SEEDS))
        play = Playthrough(
            self._source, seed=seed, options={**self._options, **chosen}, mods=mods, revision=self._revision
        )
        if tuple(play.controls) != self.action_names[1:]:
            raise AgeError("these options change the game's controls, and so its action space: give them to make()")
        # Taken first, so that an episode's rewards add up to its whole change of score.
        self._score = float(play.game.score)
        play.run_until_waiting(_MOST_COMPUTER_TICKS)
        self._playthrough = play
        return self._observe(play), {"score": float(play.game.score), "tick": play.board.ticks}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. The reward is the change in score over all the ticks that it took."""
        play = self._playthrough or self.playthrough
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < len(self._pressed):
            offered = ", ".join(f"{number} ({name})" for number, name in enumerate(self.action_names))
            raise InvalidAction(f"an action must be one of {offered}, not {action!r}")

        game, board = play.game, play.board
        ticks_left, stalled = _LAST_TICK - board.ticks, False
        if game.tick is None:
            if ticks_left and play.waiting:
                play.step(self._pressed[index])
            play.run_until_waiting(min(_MOST_COMPUTER_TICKS, _LAST_TICK - board.ticks))
            game, board = play.game, play.board  # an undo makes new ones
            if "escape" in getattr(board.dialog, "keys", ()) and board.ticks < _LAST_TICK:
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

    def render(self) -> Any:
        """With `render_mode="ansi"`, the screen's 25 lines as one string."""
        return str(self.playthrough.frame()) if self.render_mode else None

    def report(self) -> Any:
        """A copy of the game's own account of its state."""
        return copy.deepcopy(self.playthrough.game.report())

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far as a recording, for `age replay`."""
        self.playthrough.record(path)

    def _observe(self, play: Playthrough) -> Observation:
        return np.ndarray(self._shape, np.uint8, play.ascii_codes())


def _input(action: str | None, key_down: str, control: Control) -> Input | str | None:
    return Input(action, held=[key_down]) if control.holds else action


def _listed(mods: Sequence[str]) -> tuple[str, ...]:
    if isinstance(mods, str):
        raise UsageError(f"mods must be a list, such as [{mods!r}]")
    return tuple(mods)
