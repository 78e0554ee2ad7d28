"""`age replay`."""

from __future__ import annotations

import argparse
import contextlib
import sys
from pathlib import Path

from age_core.games.files import read_bytes
from age_core.local.play import watch
from age_core.local.writing import check_writable, replace_file
from age_core.model.errors import UsageError
from age_core.plugins.registry import Registry
from age_core.recording.asciicast import as_cast
from age_core.recording.format import Recording
from age_core.recording.replay import Replay, game_of


class ReplayRecording:
    """Watch a recording, verify it, or turn it into an asciicast."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a recording")
        parser.add_argument("--verify", action="store_true", help="run it with no terminal, and check every checksum")
        parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2, for asciinema's player")
        parser.add_argument("--game", metavar="GAME", help="the game's Python file, if it is not an installed game")
        parser.add_argument("--view", metavar="NAME", help="the view to watch in (default: curses)")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        recording = Recording.decode(read_bytes(arguments.file), arguments.file)
        if not (arguments.verify or arguments.cast):
            watch(recording, arguments.game, registry, arguments.view)
            return 0
        with contextlib.redirect_stdout(sys.stderr):
            replay = Replay(recording, game_of(recording, registry, arguments.game), registry)
            if arguments.cast:
                _write_cast(replay, arguments.cast, Path(arguments.file))
            replay.run()
        if arguments.verify:
            mended = " The crash that it ends in no longer happens." if recording.crashed else ""
            print(f"Verified: {replay.ticks} ticks, and all {len(recording.checksums)} checked frames match.{mended}")
        return 0


def _write_cast(replay: Replay, path: Path, recording: Path) -> None:
    check_writable(path)
    if path.exists() and path.samefile(recording):
        raise UsageError(f"--cast would overwrite the recording itself: name another file than {path}")
    try:
        replace_file(path, as_cast(replay.playthrough.name, replay.timed_frames()))
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
