"""What the Gymnasium environments have in common: starting a game, and showing it."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeVar

import gymnasium
from gymnasium.error import ResetNeeded

from age_core import AgeError, Game, Playthrough, UsageError, check_whole
from age_gym.arguments import check_mods, check_options
from age_gym.episode import SEEDS
from age_gym.pixels import picture_of

GameSource = str | os.PathLike[str] | type[Game]
_Observation = TypeVar("_Observation")

RENDER_MODES = ["ansi", "rgb_array"]


class Setup:
    """A game with its options, mods, revision and edition, from which episodes start."""

    def __init__(
        self,
        game: GameSource,
        options: Mapping[str, object] | None,
        mods: Sequence[str] | None,
        revision: int | None,
        edition: int | None,
    ) -> None:
        if not isinstance(game, str | os.PathLike | type | Game):
            raise UsageError(f"game must be an installed name, the path of a Python file or a Game class, not {game!r}")
        self._game, self._options, self._mods = game, check_options(options), check_mods(mods)
        self._revision = None if revision is None else check_whole("revision", revision, 0)
        self._edition = None if edition is None else check_whole("edition", edition, 1)
        self._controls: tuple[str, ...] | None = None
        self._screen: tuple[int, int] | None = None

    def start(self, seed: int = 0, options: Mapping[str, Any] | None = None) -> Playthrough:
        """`options` holds game options and, under `"mods"`, mods. The first game fixes the controls and the screen."""
        chosen = check_options(options)
        mods = chosen.pop("mods", None)
        play = Playthrough(
            self._game,
            seed=seed,
            options={**self._options, **chosen},
            mods=self._mods if mods is None else check_mods(mods),
            revision=self._revision,
            edition=self._edition,
        )
        if self._controls is None:
            self._controls, self._screen = tuple(play.controls), play.screen_size
        if tuple(play.controls) != self._controls:
            raise AgeError("these options change the game's controls, and so its action space: give them to make()")
        if play.screen_size != self._screen:
            raise AgeError("these options change the screen's size, and so the observations: give them to make()")
        return play


class BaseEnv(gymnasium.Env[_Observation, SupportsIndex]):
    """All but the spaces and the stepping."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}
    action_names: tuple[str, ...]
    """The name of each action. `"."` does nothing."""

    def __init__(self, setup: Setup, sample: Playthrough, frame_skip: int, render_mode: str | None) -> None:
        self.render_mode = check_render_mode(render_mode, RENDER_MODES)
        self.metadata = {**self.metadata, "render_fps": steps_a_second(sample, frame_skip)}
        self._setup = setup
        self._playthrough: Playthrough | None = None

    @property
    def playthrough(self) -> Playthrough:
        """This episode, with its `game` and `board`."""
        if self._playthrough is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._playthrough

    def render(self) -> Any:
        """The screen: for `"ansi"` its lines as one string, and for `"rgb_array"` a picture."""
        return rendered(self.playthrough, self.render_mode) if self.render_mode else None

    def report(self) -> Any:
        """A copy of the game's own account of its state."""
        return copy.deepcopy(self.playthrough.game.report())

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far as a recording, for `age replay`."""
        self.playthrough.record(path)

    def _start(self, seed: int | None, options: dict[str, Any] | None) -> Playthrough:
        super().reset(seed=seed)
        self._playthrough = None  # if this fails, the last episode must not seem to go on
        return self._setup.start(int(self.np_random.integers(SEEDS)) if seed is None else seed, options)


def check_render_mode(mode: str | None, modes: Sequence[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise UsageError(f"render_mode must be {', '.join(map(repr, modes))} or None, not {mode!r}")
    return mode


def rendered(play: Playthrough, mode: str) -> Any:
    return str(play.frame()) if mode == "ansi" else picture_of(play.frame())


def steps_a_second(play: Playthrough, frame_skip: int) -> float:
    seconds: float = play.game.pace if play.game.tick is None else play.game.tick * frame_skip
    return 1 / seconds if seconds else 1
