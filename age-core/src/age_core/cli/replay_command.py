"""`age replay`."""

from __future__ import annotations

import argparse
import contextlib
import sys
from pathlib import Path

from age_core.games.files import read_bytes
from age_core.local.messages import show
from age_core.local.outputs import write_output
from age_core.local.play import watch
from age_core.plugins.registry import Registry
from age_core.timeline.asciicast import as_cast
from age_core.timeline.recording import Recording
from age_core.timeline.replay import Replay, game_of


class ReplayCommand:
    """Watch a recording, verify it, or turn it into an asciicast."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a recording")
        parser.add_argument("--verify", action="store_true", help="run it with no terminal, and check every checksum")
        parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2, for asciinema's player")
        parser.add_argument("--game", metavar="GAME", help="the game's Python file, if it is not an installed game")
        parser.add_argument("--mute", action="store_true", help="start with the sound off")
        parser.add_argument("--view", metavar="NAME", help="the view to watch in (default: curses)")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        recording = Recording.decode(read_bytes(arguments.file), arguments.file)
        if not (arguments.verify or arguments.cast):
            watch(recording, arguments.game, registry, arguments.view, arguments.mute)
            return 0
        with contextlib.redirect_stdout(sys.stderr):
            replay = Replay(recording, game_of(recording, registry, arguments.game), registry)
            if arguments.cast:
                write_output(
                    arguments.cast, "asciicast", lambda: as_cast(replay.playthrough.name, replay.timed_frames())
                )
            replay.run()
        if replay.excuse:
            show(f"Played {replay.ticks} ticks, but {replay.excuse}.")
        elif arguments.verify:
            mended = " The crash that it ends in no longer happens." if recording.crashed else ""
            show(f"Verified: {replay.ticks} ticks, and all {len(recording.checksums)} checked frames match.{mended}")
        return 0
