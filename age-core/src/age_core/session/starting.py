"""Start each game of a session."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game, random_seed
from age_core.games.instances import GameInstance
from age_core.games.playthrough import Playthrough
from age_core.model.base_board import players_of
from age_core.model.errors import AgeError
from age_core.plugins.registry import Registry
from age_core.recording.format import Recording
from age_core.recording.recorder import Recorder
from age_core.recording.replay import Replay
from age_core.session.store import Store, best_of


class GameStarter:
    """Makes one game after another of the same kind. `recorder` is the latest's, even if that failed to start."""

    def __init__(
        self,
        game: GameLike,
        seed: int | Literal["random"] | None,
        options: Mapping[str, object] | None,
        mods: Sequence[str],
        registry: Registry,
        store: Store | None,
    ) -> None:
        self.recorder = Recorder()
        self._source = find_game(game, registry)
        self._instance = GameInstance(game) if isinstance(game, Game) else None
        if self._instance is not None:
            self._source = self._source._replace(make=self._instance.fresh)
        self._seed, self._options, self._mods = seed, options, mods
        self._registry = registry
        self._store = store
        self._on_crash = None if store is None else store.crash

    def new(self) -> Playthrough:
        game, seed = self._source.make(), self._seed
        if seed is None and hasattr(getattr(game, "seed", None), "__index__"):
            seed = game.seed
        self.recorder = Recorder(self._on_crash)
        self._offer_memory(0)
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
        # A replay writes nothing. From here on the game sees what is remembered now, so that it rolls nothing back.
        self.recorder.history.memory.unsaved.clear()
        self._offer_memory(recording.ticks + 1)
        self.recorder.practice = recording.practice
        self.recorder.history.script()  # now, so that the first save has little to write
        self._options, self._mods = replay.options, recording.mods
        return replay.playthrough

    def _offer_memory(self, tick: int) -> None:
        store, history = self._store, self.recorder.history

        def find_best() -> float | None:
            start = history.start
            return None if store is None or start is None else best_of(store, start.game, players_of(start.board))

        if store is not None:
            history.memory.offer(tick, store.recall(), find_best)

    def keep_memory(self) -> None:
        memory = self.recorder.history.memory
        if memory.unsaved:
            values, memory.unsaved = memory.unsaved, {}
            if self._store is not None:
                self._store.remember(values)

    def close(self) -> None:
        if self._instance is not None:
            self._instance.put_down()
            self._instance = None
