"""Run the real `age` command, on plugins that are discovered as installed ones are."""

import json
import os
import subprocess
import sys
import textwrap
from typing import NamedTuple

import pytest

PRELUDE = "from dataclasses import dataclass\nfrom typing import Literal\nfrom age_core import *\n"

WALK = '''
class Stroll:
    """Go where the player says."""

    def __init__(self, stride: int = 1):
        self.stride = stride

    def step(self, me, tick):
        return ({"left": -self.stride, "right": self.stride}.get(tick.action, 0), 0)


@dataclass(frozen=True)
class Options:
    goal: int = option(50, "where the walk ends", low=1, high=70)
    mood: Literal["calm", "brisk"] = "calm"
    hat: bool = False
    luck: float = 0.5
    note: TextFile | None = None


class Walk(Game):
    """Walk to the goal."""

    controls = {"left": Control("left", "a"), "right": Control("right", help="towards the goal")}
    options = Options()

    def setup(self, board):
        self.state = {"options": self.options, "draw": board.random.random()}
        self.walker = board.add(Blueprint("walker", char("@"), moves=[movement("stroll")]), at=(0, 0))
        board.add(Blueprint("goal", char("X")), at=(self.options.goal, 0))
        board.collide("walker", "goal", emit="arrived")
        board.on("arrived", lambda event: event.board.win())

    def status(self):
        return [f"At {self.walker.x}"]


@hookimpl
def age_games():
    return {"walk": Walk}


@hookimpl
def age_movements():
    return {"stroll": Stroll}
'''


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))

    def assert_refused(self, status, *fragments):
        """It failed with this status, in a line or two that hold all the fragments."""
        assert (self.status, self.out) == (status, ""), self.err
        assert self.err.startswith("age: ")
        assert len(self.err.splitlines()) <= 2
        for fragment in fragments:
            assert fragment in self.err


class Age:
    """The command, in a folder of its own, with `age-walk` installed."""

    def __init__(self, folder):
        self.folder = folder
        self.site = folder / "site"
        self.site.mkdir()
        self.install("age-walk", WALK)

    def install(self, name, source, *, requires=(), entry_points=None):
        module = name.replace("-", "_")
        info = self.site / f"{module}-1.2.dist-info"
        info.mkdir()
        fields = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.2"]
        (info / "METADATA").write_text("\n".join([*fields, *(f"Requires-Dist: {each}" for each in requires), ""]))
        (info / "entry_points.txt").write_text(entry_points or f"[age]\nplugin = {module}\n")
        self.write(f"site/{module}.py", source)

    def write(self, name, source):
        """Write a Python file, in which `source` starts at line 4."""
        (self.folder / name).write_text(PRELUDE + textwrap.dedent(source).lstrip("\n"))
        return name

    def game(self, setup):
        """Write `game.py`, whose `setup` is this one statement, at line 6."""
        return self.write("game.py", f"class Mine(Game):\n    def setup(self, board):\n        {setup}\n")

    def __call__(self, *words, **how):
        done = subprocess.run(
            [sys.executable, "-m", "age_core", *words],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.site), "AGE_HOME": str(self.folder / "home")},
            text=True,
            timeout=60,
            **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how},
        )
        return Result(done.returncode, done.stdout or "", done.stderr or "")


@pytest.fixture
def age(tmp_path):
    return Age(tmp_path)
