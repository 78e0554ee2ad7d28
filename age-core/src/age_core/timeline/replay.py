"""Run a recording again, and check that it comes out the same."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from age_core.drawing.frame import Frame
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
from age_core.timeline.timeline import Timeline

_RELEASES_WITH_A_WRONG_UNDO = ("0.1.0", "0.2.0")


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
    """A recording, played as far as some tick of it. Its `timeline` only goes on; a `Cursor` can look back."""

    ticks: int
    finished: bool

    def __init__(
        self, recording: Recording, source: GameSource, registry: Registry, recorder: Recorder | None = None
    ) -> None:
        self.recording = recording
        self.excuse = ""
        """Why it differs from the recording, if that is the fault of the AGE that made it. Nothing more is checked."""
        edition_to_play(recording.edition, "the recording")
        game = source.make()
        set_revision(game, recording.revision, source.name, "the recording")  # This may explain other faults.
        self.options = _options_of(recording, game)
        self._recorder = recorder or Recorder()
        self.timeline = self._recorder.timeline = Timeline(Memory(recording.recalled))
        self.playthrough = Playthrough(
            source,
            seed=recording.seed,
            options=self.options,
            mods=recording.mods,
            registry=registry._as_recorded(recording.versions),
            revision=recording.revision,
            edition=recording.edition,
            _timeline=self.timeline,
        )
        try:
            runs = parse_script(
                recording.actions, self.timeline.all_controls, len(self.timeline.simulation.players.all)
            )
        except UsageError as error:
            raise BadRecording(f"the recording's actions are wrong: {error}") from None
        self.length = sum(count for _, count in runs)
        self._actions = itertools.chain.from_iterable(itertools.starmap(itertools.repeat, runs))
        self._check()

    @property
    def tick(self) -> float:
        """The seconds for which each tick is shown."""
        return seconds_a_step(self.playthrough.game)

    def frame(self) -> Frame:
        return self.playthrough.frame()

    def step(self) -> None:
        """Run the next tick. Raises `Diverged` if it is a checked one, and differs."""
        self.playthrough.step(next(self._actions))
        self._check()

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
            seconds += self.tick  # A turn-based game may change its pace.
            self.step()
            yield seconds, self.frame()

    def _check(self) -> None:
        recording, simulation = self.recording, self.timeline.simulation
        self.ticks = ticks = simulation.ticks
        self.finished = ticks >= self.length or simulation.outcome is not None
        if ticks in recording.checksums and recording.checksums[ticks] != self._checksum():
            self._diverge(f"tick {ticks} differs from the recording")
        if ticks in recording.seat_checksums and recording.seat_checksums[ticks] != self.timeline.seat_checksums():
            self._diverge(f"a player's own screen at tick {ticks} differs from the recording")
        if self.finished:
            if recording.crashed:
                self._ask_what_a_view_would()
            unreached = min((tick for tick in recording.checksums if tick > ticks), default=recording.ticks)
            if max(self.length, unreached) != ticks or recording.ticks != ticks:
                self._diverge(f"tick {unreached} differs from the recording: the game now stops at tick {ticks}")
            if recording.outcome not in (None, simulation.outcome):
                self._diverge(f"tick {ticks} differs from the recording, which ends in a {recording.outcome}")
            self.length = ticks

    def _checksum(self) -> str:
        frame = self.frame()
        return checksum(frame.lines if self.recording.format == 1 else frame.rich_lines)

    def _ask_what_a_view_would(self) -> None:
        """A crash may have come after the last tick, and not in it."""
        playthrough = self.playthrough
        with self._recorder:
            playthrough.frame()
            if playthrough.waiting:
                (self.timeline.simulation.dialog or playthrough.game).prompt()
            list(playthrough.game.result())

    def _diverge(self, difference: str) -> None:
        was, now, undo = self.recording.versions, self.timeline.start.versions(), self.timeline.first_undo
        if undo is not None and was.get("age-core") in _RELEASES_WITH_A_WRONG_UNDO:
            self.excuse = self.excuse or (
                f"{difference}. AGE {was['age-core']} made it, and could undo wrongly; its first undo is at tick "
                f"{undo}. Every input is kept, and is played by the right rules"
            )
            return
        changed = [
            f"{name} was {was[name]} and is {now[name]}" for name in was if now.get(name, was[name]) != was[name]
        ]
        raise Diverged("; ".join([difference, *changed])[:400])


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
