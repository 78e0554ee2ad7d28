"""Run a recording again, and check that it comes out the same."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from age_core.drawing.frame import Frame
from age_core.engine.input.dialogs import DIALOG_CONTROLS
from age_core.engine.input.players import Inputs
from age_core.engine.memory import Memory
from age_core.errors import GameRefused, UsageError, brief
from age_core.games.finding import GameLike, GameSource, find_game, is_path
from age_core.games.game import Game, seconds_a_step
from age_core.games.options import TextFile, declared_options
from age_core.games.start import set_revision
from age_core.plugins.discovery import normalised
from age_core.plugins.editions import edition_to_play
from age_core.plugins.registry import Registry
from age_core.timeline.history import checksum
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import BadRecording, Recording, written_option
from age_core.timeline.scripts import parse_script
from age_core.timeline.seeking import Checkpoints


class Diverged(GameRefused):
    """The game no longer plays as it did."""


def game_of(recording: Recording, registry: Registry, named: GameLike | None) -> GameSource:
    """The game that the player `named`, or else the installed one. A recording's own words are never a path."""
    if named is not None:
        return find_game(named, registry)
    if recording.distribution is None:
        raise UsageError(
            f"this is a recording of {brief(recording.game)}, a game in a Python file and not an installed one. "
            "A recording never runs a file by itself: if you trust the file, add --game FILE.py"
        )
    for offer in registry.offers("game"):
        same_home = normalised(offer.distribution) == normalised(recording.distribution)
        if offer.name == recording.game and same_home and not is_path(offer.qualified_name):
            return find_game(offer.qualified_name, registry)
    raise UsageError(
        f"this is a recording of {brief(recording.game)} from {brief(recording.distribution)}, which is not installed"
    )


class Replay:
    """A recording, and the game as it stood at some tick of it."""

    ticks: int
    finished: bool

    def __init__(
        self, recording: Recording, source: GameSource, registry: Registry, recorder: Recorder | None = None
    ) -> None:
        self.recording = recording
        self.checkpoints: Checkpoints | None = None
        """With these, it can go back without starting again."""
        self._is_a_copy = False
        self._source = source
        self._registry = registry._as_recorded(recording.versions)
        edition_to_play(recording.edition, "the recording")
        game = source.make()
        set_revision(game, recording.revision, source.name, "the recording")  # first, as it may explain other faults
        self.options = _options_of(recording, game)
        self._set_up(recorder or Recorder())
        try:
            self._runs = parse_script(
                recording.actions,
                {**self.playthrough.controls, **DIALOG_CONTROLS},
                len(self.playthrough.board._simulation.players.all),
            )
        except UsageError as error:
            raise BadRecording(f"the recording's actions are wrong: {error}") from None
        self._ends = list(itertools.accumulate(count for _, count in self._runs))
        self.length = self._ends[-1] if self._ends else 0
        self._cue(0)

    def jump_towards(self, ticks: int) -> None:
        """Go to the latest checkpoint that is not after a tick, or else to the start, unless it is nearer already."""
        checkpoint = self.checkpoints.latest(ticks) if self.checkpoints else None
        if (checkpoint.ticks if checkpoint else 0) <= self.ticks <= ticks:
            return
        restored = checkpoint.restore(self.recording.recalled) if checkpoint else None
        if restored:
            self.playthrough, history = restored
            self._recorder, self._is_a_copy = Recorder(history=history), True
            self._cue(history.ticks)
        else:
            self._restart(distrusting=checkpoint is not None)

    def _restart(self, *, distrusting: bool) -> None:
        if distrusting and self.checkpoints:
            self.checkpoints.give_up()
        self._is_a_copy = False
        self._set_up(Recorder())
        self._cue(0)

    def _set_up(self, recorder: Recorder) -> None:
        self._recorder = recorder
        recorder.history.memory = Memory(self.recording.recalled)
        self.playthrough = Playthrough(
            self._source,
            seed=self.recording.seed,
            options=self.options,
            mods=self.recording.mods,
            registry=self._registry,
            revision=self.recording.revision,
            edition=self.recording.edition,
            _history=recorder.history,
        )

    def _cue(self, ticks: int) -> None:
        """Have the actions go on from a tick."""
        first = bisect.bisect_right(self._ends, ticks)
        runs = (
            (self._runs[place][0], min(self._runs[place][1], self._ends[place] - ticks))
            for place in range(first, len(self._runs))
        )
        self._actions: Iterator[Inputs] = itertools.chain.from_iterable(itertools.starmap(itertools.repeat, runs))
        self._check()

    @property
    def tick(self) -> float:
        """The seconds for which each tick is shown."""
        return seconds_a_step(self.playthrough.game)

    def frame(self) -> Frame:
        return self.playthrough.frame()

    def step(self) -> None:
        """Run the next tick. Raises `Diverged` if it is a checked one, and differs."""
        try:
            self.playthrough.step(next(self._actions))
            self._check()
        except Exception:
            if not self._is_a_copy:
                raise
            self._restart(distrusting=True)  # the copy may be at fault, and not the recording
        if self.checkpoints is not None and self.ticks >= self.checkpoints.due:
            self.checkpoints.note(self.playthrough, self._recorder.history)

    def run(self, progress: Callable[[float], object] | None = None) -> None:
        """Run to the end, and tell `progress` the share that is done after each tick."""
        while not self.finished:
            self.step()
            if progress is not None:
                progress(self.ticks / self.length)

    def timed_frames(self) -> Iterator[tuple[float, Frame]]:
        """Each frame from here on, with its time in seconds."""
        seconds = 0.0
        yield seconds, self.frame()
        while not self.finished:
            seconds += self.tick  # a turn-based game may change its pace
            self.step()
            yield seconds, self.frame()

    def _check(self) -> None:
        recording, board = self.recording, self.playthrough.board
        self.ticks = ticks = board.ticks
        self.finished = ticks >= self.length or board.outcome is not None
        if ticks in recording.checksums and recording.checksums[ticks] != self._checksum():
            raise self._diverged(f"tick {ticks} differs from the recording")
        if self.finished:
            if recording.crashed:
                self._ask_what_a_view_would()
            unreached = min((tick for tick in recording.checksums if tick > ticks), default=recording.ticks)
            if max(self.length, unreached) != ticks or recording.ticks != ticks:
                raise self._diverged(f"tick {unreached} differs from the recording: the game now stops at tick {ticks}")
            if recording.outcome not in (None, self.playthrough.board.outcome):
                raise self._diverged(f"tick {ticks} differs from the recording, which ends in a {recording.outcome}")

    def _checksum(self) -> str:
        frame = self.playthrough.frame()
        return checksum(frame.lines if self.recording.format == 1 else frame.rich_lines)

    def _ask_what_a_view_would(self) -> None:
        """A crash may have come after the last tick, and not in it."""
        playthrough = self.playthrough
        with self._recorder:
            playthrough.frame()
            if playthrough.waiting:
                (playthrough.board._simulation.dialog or playthrough.game).prompt()
            list(playthrough.game.result())

    def _diverged(self, message: str) -> Diverged:
        start = self._recorder.history.start
        now = start.versions() if start else {}
        changed = [
            f"{name} was {version} and is {now[name]}"
            for name, version in self.recording.versions.items()
            if now.get(name, version) != version
        ]
        return Diverged("; ".join([message, *changed])[:400])


def _options_of(recording: Recording, game: Game) -> dict[str, Any]:
    declared = declared_options(game.options)
    options = {}
    for name, value in recording.options.items():
        if name in declared and repr(value) == repr(written_option(declared[name].default)):
            continue  # whatever it is, the game has it already
        if name in declared and declared[name].type is TextFile and isinstance(value, str):
            raise BadRecording(f"the recording names a file for {name!r}, where it must hold the file's content")
        options[name] = TextFile(**value) if isinstance(value, dict) else value
    return options
