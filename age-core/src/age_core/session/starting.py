"""Start each game of a session."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game, random_seed
from age_core.games.instances import GameInstance
from age_core.games.playthrough import Playthrough
from age_core.model.errors import AgeError
from age_core.plugins.registry import Registry
from age_core.recording.format import Recording
from age_core.recording.recorder import CrashHandler, Recorder
from age_core.recording.replay import Replay


class GameStarter:
    """Makes one game after another of the same kind. `recorder` is the latest's, even if that failed to start."""

    def __init__(
        self,
        game: GameLike,
        seed: int | Literal["random"] | None,
        options: Mapping[str, object] | None,
        mods: Sequence[str],
        registry: Registry,
        on_crash: CrashHandler | None,
    ) -> None:
        self.recorder = Recorder()
        self._source = find_game(game, registry)
        self._instance = GameInstance(game) if isinstance(game, Game) else None
        if self._instance is not None:
            self._source = self._source._replace(make=self._instance.fresh)
        self._seed, self._options, self._mods = seed, options, mods
        self._registry = registry
        self._on_crash = on_crash

    def new(self) -> Playthrough:
        game, seed = self._source.make(), self._seed
        if seed is None and hasattr(getattr(game, "seed", None), "__index__"):
            seed = game.seed
        self.recorder = Recorder(self._on_crash)
        with self.recorder:
            return Playthrough(
                self._source._replace(make=lambda: game),
                seed=random_seed() if seed is None or seed == "random" else seed,
                options=self._options,
                mods=self._mods,
                registry=self._registry,
                _history=self.recorder.history,
            )

    def resumed(self, recording: Recording, progress: Callable[[float], object] | None) -> Playthrough:
        if self._options or self._mods:
            raise AgeError("a game that is resumed has the options and mods of its recording: leave them out")
        self.recorder = Recorder(self._on_crash)
        with self.recorder:
            replay = Replay(recording, self._source, self._registry, self.recorder)
            replay.run(progress)
        self.recorder.practice = recording.practice
        self.recorder.history.script()  # now, so that the first save has little to write
        self._options, self._mods = replay.options, recording.mods
        return replay.playthrough

    def close(self) -> None:
        if self._instance is not None:
            self._instance.put_down()
            self._instance = None
