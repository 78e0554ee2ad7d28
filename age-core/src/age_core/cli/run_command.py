"""`age run`."""

from __future__ import annotations

import argparse
import contextlib
import json
import sys
from functools import partial
from typing import Any

from age_core.cli.game_arguments import add_game_arguments, chosen_seed
from age_core.cli.plain_data import as_plain_data
from age_core.drawing.frame import Frame
from age_core.errors import UsageError
from age_core.games.files import decode, read_limited
from age_core.games.finding import find_game
from age_core.limits import MAX_TICKS
from age_core.local.messages import show, show_frame, warn
from age_core.local.outputs import check_output, write_crash
from age_core.local.settings_file import read_settings
from age_core.plugins.registry import Registry
from age_core.session.settings import Settings
from age_core.timeline.bots import run_with_bots, seat_bots
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recorder import Recorder


class RunCommand:
    """Run a game with no terminal and no waiting, and print its last frame."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        add_game_arguments(parser, default_seed="0")
        parser.add_argument(
            "--actions",
            default="",
            help="one action a tick, as in 'left left . drop .*30': '.' is none, *N repeats, '-' reads standard input. "
            'up/down is two players, jump+right holds right, dig@12,5 has a cell and type="a" has text',
        )
        parser.add_argument("--ticks", type=int, default=0, metavar="N", help="after the actions, idle until tick N")
        parser.add_argument("--player", type=int, metavar="N", help="in a game with secrets, whose screen to print")
        parser.add_argument("--json", action="store_true", help="print the state, frame and entities as JSON")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        if not 0 <= arguments.ticks <= MAX_TICKS:
            raise UsageError(f"--ticks must be from 0 to {MAX_TICKS:,}, not {arguments.ticks:,}")
        script = arguments.actions
        if script == "-":
            script = decode(read_limited(sys.stdin.buffer, "standard input"), "standard input")
        if arguments.record:
            check_output(arguments.record, "recording")
        # What a game prints while it is being debugged must not get into the result.
        with contextlib.redirect_stdout(sys.stderr):
            playthrough = _run(arguments, script, registry)
            if arguments.player not in (None, *(seat.number for seat in playthrough._timeline.simulation.players.all)):
                raise UsageError(f"this game has no player {arguments.player}")
            frame = playthrough.frame(arguments.player)
            output = json.dumps(_as_data(playthrough, frame)) if arguments.json else frame
        if arguments.record:
            playthrough.record(arguments.record)
        if isinstance(output, str):
            show(output)
        else:
            settings = read_settings() if sys.stdout.isatty() else Settings()
            show_frame(output, colour=settings.colour, rich=not settings.ascii)
        warn(*playthrough.doubts())
        return 0


def _run(arguments: argparse.Namespace, script: str, registry: Registry) -> Playthrough:
    source = find_game(arguments.game, registry)
    recorder = Recorder(partial(write_crash, source, arguments.record))
    with recorder:
        playthrough = Playthrough(
            source,
            seed=chosen_seed(arguments),
            options=dict(arguments.options),
            mods=arguments.mods,
            registry=registry,
            _timeline=recorder.timeline,
        )
        if bots := seat_bots(recorder.timeline, arguments.bots):
            run_with_bots(recorder.timeline, bots, script, arguments.ticks)
        else:
            playthrough.run(script)
        playthrough.run(f".*{max(0, arguments.ticks - playthrough.board.ticks)}")
        playthrough.frame()
    return playthrough


def _as_data(playthrough: Playthrough, frame: Frame) -> dict[str, Any]:
    board = playthrough.board
    state = playthrough.game.report()
    return {
        "game": playthrough.name,
        "seed": board.seed,
        "tick": board.ticks,
        "outcome": board.outcome,
        "winner": board._simulation.winner,
        "state": {} if state is None else as_plain_data(state),
        "frame": frame.lines,
        "entities": as_plain_data(board.entities),
    }
