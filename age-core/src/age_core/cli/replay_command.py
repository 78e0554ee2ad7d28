"""`age replay`."""

from __future__ import annotations

import argparse
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from age_core.local.settings import read_settings
from age_core.local.signals import unwinding_on_signals
from age_core.local.views import has_terminal, holds_dialogue, opened_view
from age_core.local.writing import check_writable, replace_file
from age_core.model.errors import UsageError
from age_core.model.frame import Frame
from age_core.plugins.registry import Registry
from age_core.recording.asciicast import as_cast
from age_core.recording.format import read_recording
from age_core.recording.replay import Replay, game_of
from age_core.session.playback import Playback


class ReplayRecording:
    """Watch a recording, verify it, or turn it into an asciicast."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a recording")
        parser.add_argument("--verify", action="store_true", help="run it with no terminal, and check every checksum")
        parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2, for asciinema's player")
        parser.add_argument("--game", metavar="GAME", help="the game's Python file, if it is not an installed game")
        parser.add_argument("--view", metavar="NAME", help="the view to watch in (default: curses)")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        recording = read_recording(arguments.file)
        with contextlib.redirect_stdout(sys.stderr):
            replay = Replay(recording, game_of(recording, registry, arguments.game), registry)
            if arguments.cast:
                _write_cast(replay, arguments.cast, Path(arguments.file))
            while arguments.verify and not replay.finished:
                replay.step()
        if arguments.verify:
            mended = " The crash that it ends in no longer happens." if recording.crashed else ""
            print(f"Verified: {replay.ticks} ticks, and all {len(recording.checksums)} checked frames match.{mended}")
        elif not arguments.cast:
            _watch(replay, registry, arguments.view)
        return 0


def _timed_frames(replay: Replay) -> Iterator[tuple[float, Frame]]:
    seconds = 0.0
    yield seconds, replay.frame()
    while not replay.finished:
        seconds += replay.tick  # a turn-based game may change its pace
        replay.step()
        yield seconds, replay.frame()


def _write_cast(replay: Replay, path: Path, recording: Path) -> None:
    check_writable(path)
    if path.exists() and path.samefile(recording):
        raise UsageError(f"--cast would overwrite the recording itself: name another file than {path}")
    try:
        replace_file(path, as_cast(replay.playthrough.name, _timed_frames(replay)))
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _watch(replay: Replay, registry: Registry, view_name: str | None) -> None:
    turn_based = replay.playthrough.game.tick is None
    if view_name is None and not turn_based and not has_terminal():
        raise UsageError("there is no terminal to watch in. Without one, use --verify or --cast FILE.")
    with (
        unwinding_on_signals(),
        contextlib.suppress(EOFError),
        opened_view(registry, view_name, read_settings(), turn_based=turn_based) as view,
    ):
        if holds_dialogue(view):
            for _, frame in _timed_frames(replay):
                view.draw(frame)
        else:
            Playback(view, replay, replay.tick).watch()
