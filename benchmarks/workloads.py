"""Fixed amounts of work, which need only the public API of the latest release: `python -m benchmarks.workloads`.

For each name on standard input it prepares that work, and prints an empty line. At the next line of input it does the
work, and prints the CPU seconds that it took.
"""

import contextlib
import gc
import io
import runpy
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle

from age_core import Board, Control, Event, Game, Playthrough, Session
from benchmarks.age_swarm import board_of
from benchmarks.balls import scattered
from benchmarks.chase import maze
from benchmarks.churn import gunnery
from benchmarks.scaling import lanes
from benchmarks.timing import Step
from benchmarks.verifying import RECORDINGS


def _swarm(count: int) -> Step:
    return board_of(scattered(count)).step


def _swarm_with_frames() -> Step:
    board = board_of(scattered(200))

    def step() -> None:
        board.step()
        board.frame()

    return step


def _verifying(game: str) -> Step:
    def verify(game: str) -> None:
        sys.argv = ["age", "replay", str(RECORDINGS / f"{game}-1.json"), "--verify"]
        with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
            runpy.run_module("age_core", run_name="__main__")
        if not output.getvalue().startswith("Verified"):
            raise RuntimeError(f"the recording of {game} did not verify")

    verify("tetris")  # so that importing the command is not counted
    return partial(verify, game)


def _gymnasium(game: str, *, as_planes: bool = False) -> Step:
    from benchmarks.gym import random_play  # late, so that numpy's objects do not burden the other work

    if as_planes:
        return random_play(f"age_gym:age-planes/{game}-v0", frame_skip=1)
    return random_play(f"age_gym:age/{game}-v0")


def _undoing() -> Step:
    """Four moves and two undos in a level of Sokoban."""
    run = Playthrough("sokoban", options={"level": 20})
    moves = cycle(["left right up down", "up down right left"])
    return lambda: run.run(f"{next(moves)} undo undo")


def _played(game: str, ticks: int) -> Session:
    """It is paused, after live play with no keys."""
    session = Session(game, seed=1)
    while session.playthrough.board.ticks < ticks:
        session.advance(session.wake_at or 0)
        session.frame()
    session.pause(0)
    return session


def _rewinding() -> Step:
    session = _played("tetris", 2500)

    def look_back() -> None:
        for key in ("r", "left", "left", "down", ",", ",", "escape"):
            session.feed(key, 0)
            while session.wake_at is not None:
                session.advance(0)
            assert ("REWIND" in session.frame().lines[0]) == (key != "escape")

    return look_back


class _Small(Game):
    tick = None
    controls = {str(square): Control(str(square)) for square in range(9)}

    def setup(self, board: Board) -> None:
        self.marks = [0] * 9
        for action in self.controls:
            board.on_action(action, self.mark)

    def mark(self, event: Event) -> None:
        self.marks[int(event.name)] += 1


def _forking(game: str | type[Game], *, after_a_tick: bool = False) -> Step:
    run = Playthrough(game, seed=1)
    run.run(".*200")

    def step_and_fork() -> None:
        run.step()
        run.fork()

    return step_and_fork if after_a_tick else run.fork


# What makes a step, and how many steps are a round. A tenth as many come first, and are not counted.
Workloads = dict[str, tuple[Callable[[], Step], int]]

ENGINE: Workloads = {
    "Swarm of 20, ms a tick": (partial(_swarm, 20), 1000),
    "Swarm of 200, ms a tick": (partial(_swarm, 200), 100),
    "Swarm of 600, ms a tick": (partial(_swarm, 600), 25),
    "Swarm of 200 with frames, ms a tick": (_swarm_with_frames, 60),
    "50 movers among 10,000 still, ms a tick": (lambda: lanes(walled=True).step, 600),
    "Spawning and despawning, ms a tick": (lambda: gunnery().step, 1500),
    "Fifty chasers in a maze, ms a tick": (lambda: maze(50).step, 60),
    "Verifying Tetris, ms": (partial(_verifying, "tetris"), 1),
    "Verifying the shooter, ms": (partial(_verifying, "shooter"), 1),
    "Sokoban, ms for four moves and two undos": (_undoing, 100),
    "Tetris, ms to rewind by five keys": (_rewinding, 10),
}
FORKS: Workloads = {
    "A tick and a fork of Tetris, ms": (partial(_forking, "tetris", after_a_tick=True), 100),
    "Another fork of an unchanged Tetris, ms": (partial(_forking, "tetris"), 100),
    "Another fork of an unchanged shooter, ms": (partial(_forking, "shooter"), 100),
    "Another fork of a small game with no entities, ms": (partial(_forking, _Small), 200),
}
SOKOBAN_AS_PLANES = "Sokoban as planes, ms a step"
STEPS: Workloads = {
    "Tetris, ms to play 2,500 ticks live, as the first game": (lambda: partial(_played, "tetris", 2500), 1),
    "Tetris, ms to play 2,500 ticks live": (lambda: partial(_played, "tetris", 2500), 10),
    "Tetris through Gymnasium, ms a step": (partial(_gymnasium, "tetris"), 2000),
    "The shooter through Gymnasium, ms a step": (partial(_gymnasium, "shooter"), 1500),
    "Pig through Gymnasium, ms a step": (partial(_gymnasium, "pig"), 600),
    "The maze through Gymnasium, ms a step": (partial(_gymnasium, "maze"), 400),
    "Tetris as planes, ms a step": (partial(_gymnasium, "tetris", as_planes=True), 1500),
    "The shooter as planes, ms a step": (partial(_gymnasium, "shooter", as_planes=True), 1000),
    "Pig as planes, ms a step": (partial(_gymnasium, "pig", as_planes=True), 600),
    "The maze as planes, ms a step": (partial(_gymnasium, "maze", as_planes=True), 1000),
    SOKOBAN_AS_PLANES: (partial(_gymnasium, "sokoban", as_planes=True), 1500),
}
WORKLOADS = ENGINE | FORKS | STEPS


def serve() -> None:
    while name := sys.stdin.readline().strip():
        make, steps = WORKLOADS[name]
        step = make()
        for _ in range(steps // 10):
            step()
        gc.collect()
        print(flush=True)
        sys.stdin.readline()
        started = time.process_time()
        for _ in range(steps):
            step()
        print((time.process_time() - started) / steps, flush=True)


if __name__ == "__main__":
    serve()
