"""What sound costs in a terminal, and how soon it is heard."""

import os
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from age_game_tetris.music import THEME
from benchmarks.commands import AGE, TETRIS, TETRIS_IS_DRAWN
from benchmarks.idling import watch
from benchmarks.null_sink import PROGRAMS, NullSink
from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal

_GAME = str(Path(__file__).with_name("sound_game.py"))
_SECONDS, _ROUNDS, _TICK = 5, 3, 1 / 60

NOTE = (
    "`age play` in a pseudo-terminal, heard through a PulseAudio null sink. For lateness, a game of 60 ticks a second "
    "cues ten new sounds and one new piece of four-voice music in each second, from its first frame; a row shows the "
    f"best of {_ROUNDS} runs of {_SECONDS} seconds, taking turns with `--mute`. The `release` rows compare the first "
    "frame, a silent game and a bot's step with the last release."
)


def rows() -> Iterator[Row]:
    yield from _making()
    if not all(map(shutil.which, PROGRAMS)):
        yield Row("Sound in a terminal", "not measured, for want of PulseAudio")
        return
    with closing(NullSink()) as sink:
        sink.start()
        env = ("env", *(f"{name}={value}" for name, value in sink.environment.items()))
        yield _lateness(env)
        yield from _delays(env, sink)
        yield from _loads(env)


def _making() -> Iterator[Row]:
    rounds = [[later - then for then, later in pairwise(_clock_at_each_piece())] for _ in range(5)]
    pieces = [min(costs) * 1000 for costs in zip(*rounds, strict=True)]
    yield Row(f"Making Tetris's music of {THEME.seconds:.0f} s, CPU ms", figure(sum(pieces)))
    yield Row("The longest piece of that, CPU ms", figure(max(pieces)), f"median {figure(statistics.median(pieces))}")


def _clock_at_each_piece() -> list[float]:
    return [time.process_time(), *(time.process_time() for _ in THEME.wav_chunks())]


def _ticks(*command: str) -> list[tuple[float, ...]]:
    """The time of each tick, and whether it beeped."""
    log = Path(os.environ["AGE_HOME"], "ticks")
    log.write_text("")
    with Terminal("env", f"TICKS={log}", *command) as terminal:
        terminal.read_until(b"Sounding")
        terminal.read_for(_SECONDS)
    return [tuple(map(float, line.split())) for line in log.read_text().splitlines()]


def _lateness(env: tuple[str, ...]) -> Row:
    def worst(*flags: str) -> float:
        ticks = _ticks(*env, AGE, "play", _GAME, *flags)
        return max(later[0] - then[0] for then, later in pairwise(ticks)) - _TICK

    heard, muted = map(min, zip(*((worst(), worst("--mute")) for _ in range(_ROUNDS)), strict=True))
    work, beside = "The latest tick while sounds are made, ms late", f"muted {figure(muted * 1000)}"
    return Row(work, figure(heard * 1000), beside, target="under a tick, 16.7", reached=heard < _TICK)


def _delays(env: tuple[str, ...], sink: NullSink) -> Iterator[Row]:
    beeps = [at for at, beeped in _ticks(*env, "BEEPS=1", AGE, "play", _GAME) if beeped][:-1]
    sounding = [at for at, piece in sink.heard[:] if any(piece)]
    delays = [1000 * (next(at for at in sounding if at > beep) - beep) for beep in beeps]
    work, beside = "From a tick to its sound at the device, worst ms", f"median {figure(statistics.median(delays))}"
    yield Row(work, figure(max(delays)), beside, target="at most 60", reached=max(delays) <= 60)


def _loads(env: tuple[str, ...]) -> Iterator[Row]:
    with Terminal(*env, *TETRIS, "--mute") as terminal:
        terminal.read_until(TETRIS_IS_DRAWN)
        muted = watch(terminal, _SECONDS)[1]
    with Terminal(*env, *TETRIS) as terminal:
        terminal.read_until(TETRIS_IS_DRAWN)
        load = watch(terminal, _SECONDS)[1]
        yield Row("Tetris with its music, share of a core", f"{load:.2%}", f"muted {muted:.2%}", load / muted)
        terminal.type(b"p")
        terminal.read_until(b"PAUSED")
        load = watch(terminal, 2)[1]
        yield Row("The same, paused", f"{load:.3%}", target="none: under 0.01%", reached=load < 0.0001)
