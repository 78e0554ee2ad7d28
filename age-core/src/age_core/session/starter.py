"""Start each game of a session."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from age_core.errors import AgeError
from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game, random_seed
from age_core.games.instances import GameInstance
from age_core.plugins.registry import Registry
from age_core.session.rewind import Rewind, checkpoints_for, span_of
from age_core.session.store import Score, Store, best_of
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import Recording
from age_core.timeline.replay import Replay
from age_core.timeline.seeking import Checkpoints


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
        self.checkpoints = Checkpoints(1)
        self._source = find_game(game, registry)
        self._instance = GameInstance(game) if isinstance(game, Game) else None
        if self._instance is not None:
            self._source = self._source._replace(make=self._instance.fresh)
        self._seed, self._options, self._mods = seed, options, mods
        self._registry = registry
        self._store = store
        self._offered: Mapping[str, object] = {}
        self._bests: Sequence[Score] | None = None
        self._on_crash = None if store is None else store.crash

    def new(self) -> Playthrough:
        game, seed = self._source.make(), self._seed
        first = [game]
        if seed is None and hasattr(getattr(game, "seed", None), "__index__"):
            seed = game.seed
        self.recorder, self._bests = Recorder(self._on_crash), None
        self._offer_memory(0)
        with self.recorder:
            playthrough = Playthrough(
                self._source._replace(make=lambda: first.pop() if first else self._source.make()),
                seed=random_seed() if seed is None or seed == "random" else seed,
                options=self._options,
                mods=self._mods,
                registry=self._registry,
                _history=self.recorder.history,
            )
        self.checkpoints = checkpoints_for(playthrough.game)
        return playthrough

    def resumed(self, recording: Recording, progress: Callable[[float], object] | None) -> Playthrough:
        if self._options or self._mods:
            raise AgeError("a game that is resumed has the options and mods of its recording: leave them out")
        self.recorder = Recorder(self._on_crash)
        with self.recorder:
            replay = Replay(recording, self._source, self._registry, self.recorder)
            self.checkpoints = checkpoints_for(replay.playthrough.game)
            self.checkpoints.due = recording.ticks - span_of(replay.playthrough.game)
            replay.checkpoints = self.checkpoints
            replay.run(progress)
        # A replay writes nothing. From here on the game sees what is remembered now, so that it rolls nothing back.
        self.recorder.history.memory.unsaved.clear()
        self._offer_memory(recording.ticks + 1)
        self.recorder.practice = recording.practice
        self.recorder.history.script()  # now, so that the first save has little to write
        self._options, self._mods = replay.options, recording.mods
        return replay.playthrough

    def rewound(self, rewind: Rewind) -> Playthrough:
        """Go on from the tick that a rewind has chosen."""
        self.recorder.practice = self.recorder.practice or rewind.ticks_back > 0
        if rewind.history is not self.recorder.history:
            rewind.commit()
            self.recorder.history = rewind.history
            self._offer_memory(rewind.history.ticks + 1)
        return rewind.playthrough

    def _offer_memory(self, tick: int) -> None:
        if self._store is not None:
            self._offered = self._store.recall()
            self.recorder.history.memory.offer(tick, self._offered, self._find_best)

    def _find_best(self) -> float | None:
        start = self.recorder.history.start
        return None if start is None else best_of(self.earlier_bests(), start.game, start.board._simulation.players)

    def earlier_bests(self) -> Sequence[Score]:
        """Call it before a result is entered, so that the game can still ask what there was to beat."""
        if self._bests is None:
            self._bests = () if self._store is None else self._store.best_scores()
        return self._bests

    def renew_memory(self) -> None:
        """Before a tick: let the game see what another window has remembered."""
        if self._store is not None and self._store.recall() is not self._offered:
            self._offer_memory(self.recorder.history.ticks + 1)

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
