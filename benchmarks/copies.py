"""What snapshots cost, and what they save: forks, rewind, seeking and undo."""

import dataclasses
import gc
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from age_core import (
    Blueprint,
    Board,
    Control,
    Event,
    Game,
    KeyEvent,
    Playthrough,
    Recording,
    ReplaySession,
    Session,
    char,
)
from age_core.engine.input.players import Inputs
from age_core.timeline.copier.snapshot import Snapshot
from age_core.timeline.scripts import parse_script
from age_core.timeline.timeline import Timeline
from benchmarks.report import Row, figure
from benchmarks.timing import Step, best_of, seconds_a_step

RECORDINGS = Path(__file__).resolve().parent.parent / "tests" / "stored" / "recordings"
_TICK = 1 / 60

NOTE = (
    "CPU time. Forks are taken a quarter, a half and three quarters of the way through a stored recording, and the "
    "dearest is shown. Live play is a `Session` with a frame after every tick and no terminal, on that recording's "
    "inputs; the share is the time spent on snapshots over all the rest. The replay, and the game whose memory is "
    "measured, have twenty balls at 60 ticks a second; the step back is the worst of 20 places. Undo is the mean of 16 "
    "in a row, in a game with 200 entities."
)


class Balls(Game):
    tick = _TICK

    def setup(self, board: Board) -> None:
        ball = Blueprint("ball", char("o"), moves=["straight"])
        for place in range(20):
            board.add(ball, (place * 3, place), velocity=(0.2, 0.1))
        board.collide("ball", "border", "bounce")
        board.collide("ball", "ball", "bounce")


class Walk(Game):
    tick = None
    controls = {"left": Control("left"), "right": Control("right"), "undo": Control("u", undoes=True)}

    def setup(self, board: Board) -> None:
        wall = Blueprint("wall", char("#"))
        for place in range(199):
            board.add(wall, (place % 70, 1 + place // 70))
        man = board.add(Blueprint("man", char("@")), (30, 0))

        def walk(step: int, _: Event) -> None:
            board.move(man, ((man.x + step) % 70, 0))

        board.on_action("left", partial(walk, -1))
        board.on_action("right", partial(walk, 1))


def rows() -> Iterator[Row]:
    for game in ("tetris", "shooter"):
        recording = Recording.decode((RECORDINGS / f"{game}-1.json").read_bytes())
        yield _fork(game, recording)
        yield _live_play(game, recording)
    yield _headless()
    yield _memory()
    yield _seeking()
    yield _undo()


def _inputs(recording: Recording, run: Playthrough) -> list[Inputs]:
    return [given for given, count in parse_script(recording.actions, run.controls) for _ in range(count)]


def _fork(game: str, recording: Recording) -> Row:
    start = partial(Playthrough, game, seed=recording.seed, options=recording.options, revision=recording.revision)
    run = start()
    steps: dict[str, Step] = {"new": start}
    inputs = _inputs(recording, run)
    for tick, given in enumerate(inputs[: len(inputs) * 3 // 4], 1):
        run.step(given)
        if not tick % (len(inputs) // 4):
            steps[str(tick)] = run.fork().fork
    costs = seconds_a_step(steps)
    assert not any("copied" in doubt for doubt in run.doubts()), "it was played again"
    new = costs.pop("new")
    fork = max(costs.values())
    beside = f"a new game {figure(new * 1000)}"
    return Row(f"A fork of {game}, ms", figure(fork * 1000), beside, fork / new, "at most 3", fork <= 3 * new)


@contextmanager
def _timing(owner: type, name: str) -> Iterator[list[float]]:
    """The CPU time of each call of a method."""
    method, times = getattr(owner, name), []

    def timed(*arguments: object) -> object:
        began = time.process_time()
        result = method(*arguments)
        times.append(time.process_time() - began)
        return result

    with patch.object(owner, name, timed):
        yield times


def _live_play(game: str, recording: Recording) -> Row:
    start = dataclasses.replace(recording, ticks=0, actions="", outcome=None, checksums={})  # with its revision

    def ratio() -> float:
        session = Session(game, resume=start)
        keys = {action: control.keys[0] for action, control in session.controls.items()}
        inputs = _inputs(recording, session.playthrough)
        now, began = 0.0, time.process_time()
        with _timing(Timeline, "_checkpoint") as times:
            session.advance(now)
            session.unpause(now)
            for given in inputs:
                if session.mode != "playing" or session.wake_at is None:
                    break
                if isinstance(given, str):
                    session.feed(KeyEvent("press", keys[given]), now)
                    session.feed(KeyEvent("release", keys[given]), now)
                session.advance(now := session.wake_at)
                session.frame()
        whole = time.process_time() - began
        assert len(times) >= 4, f"it stopped at tick {session.playthrough.board.ticks}"
        return whole / (whole - sum(times))

    median = statistics.median(ratio() for _ in range(5))
    work = f"Snapshots for rewind in {game}, more CPU in live play"
    return Row(work, f"{median - 1:.1%}", target="at most 10%", reached=median <= 1.1)


def _headless() -> Row:
    with _timing(Snapshot, "__init__") as times:
        Playthrough(Balls).run(".*10000")
    return Row("Snapshots in 10,000 headless ticks", str(len(times)), target="none", reached=not times)


def _memory() -> Row:
    session, sizes = Session(Balls, seed=0), []
    session.advance(0)
    for minutes in (5, 30):
        while session.playthrough.board.ticks < minutes * 3600:
            session.advance(session.wake_at or 0)
        gc.collect()
        snapshots = (thing for thing in gc.get_objects() if type(thing) is Snapshot)
        sizes.append(sum(sys.getsizeof(part) for kept in snapshots for part in (*kept._templates, kept._links)) / 1000)
    early, late = sizes
    work, beside = "Snapshots for rewind after half an hour, kB", f"after five minutes {figure(early)}"
    return Row(work, figure(late), beside, late / early, "flat: at most 1.2", late <= 1.2 * early)


def _seeking() -> Row:
    source = Session(Balls, seed=0)
    source.playthrough.run(".*216000")
    recording = source.recording()
    began = time.process_time()
    Session(Balls, resume=recording)
    verifying = time.process_time() - began
    session = ReplaySession(recording, Balls)

    def press(key: str) -> float:
        began = time.process_time()
        session.feed(key, 0)
        while session.wake_at is not None and session.wake_at <= 0:
            session.advance(0)
        session.frame()
        return time.process_time() - began

    session.pause(0)
    press("end")
    worst = 0.0
    for _ in range(20):
        before = session.playthrough.board.ticks
        worst = max(worst, press(","))
        assert session.playthrough.board.ticks == before - 1
        press("left")
    work, beside = "One tick back, an hour into a replay, ms", f"verifying it {figure(verifying * 1000)}"
    return Row(work, figure(worst * 1000), beside, worst / verifying, "under 0.02", worst < verifying / 50)


def _undo() -> Row:
    def cost(run: Playthrough) -> float:
        copy, began = run.fork(), time.process_time()
        copy.run("undo*16")
        return (time.process_time() - began) / 16

    runs = {moves: Playthrough(Walk) for moves in (20, 2000)}
    chance = Random(0)
    for moves, run in runs.items():
        run.run(" ".join(chance.choices(["left", "right"], k=moves)))
    early, late = best_of({str(moves): partial(cost, run) for moves, run in runs.items()}, rounds=9).values()
    beside = f"at move 20 {figure(early * 1000)}"
    return Row("Undo at move 2,000, ms", figure(late * 1000), beside, late / early, "at most 2", late <= 2 * early)
