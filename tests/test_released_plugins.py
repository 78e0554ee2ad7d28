"""The plugins of each release, from the wheels in tests/released, run unchanged on today's core."""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from tests.terminal.conftest import terminal  # noqa: F401 (a fixture)
from tests.test_install import Environment, dist  # noqa: F401 (a fixture)

TESTS = Path(__file__).resolve().parent
RELEASES = sorted((TESTS / "released").iterdir())


class Mixture(Environment):
    """An environment with today's core, and every other wheel of one release."""

    def __init__(self, folder, release, wheelhouse):
        super().__init__(folder)
        self.release = release
        self.plugins = sorted(set(release.glob("*.whl")) - set(release.glob("age_core-*")))
        (core,) = wheelhouse.glob("age_core-*.whl")
        # As files, since both folders may hold the same name and version.
        self.install("--no-index", "--find-links", wheelhouse, core, *self.plugins)
        (self.site,) = folder.glob("lib/*/site-packages")

    def run(self, program, *words, typed=""):
        variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        variables["AGE_HOME"] = str(self.folder / "home")
        command = [self.folder / "bin" / program, *words]
        done = subprocess.run(
            command, input=typed, cwd=self.folder, env=variables, capture_output=True, text=True, timeout=300
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout


@pytest.fixture(
    scope="module",
    params=[*(pytest.param(old, marks=pytest.mark.ci) for old in RELEASES[:-1]), RELEASES[-1]],
    ids=lambda release: release.name,
)
def mixture(request, tmp_path_factory, dist):  # noqa: F811
    return Mixture(tmp_path_factory.mktemp("released"), request.param, dist)


def sources(package):
    return {path.relative_to(package): path.read_bytes() for path in package.rglob("*.py")}


def test_the_core_is_todays_and_the_plugins_are_the_stored_ones(mixture):
    loaded = Path(mixture.run("python", "-c", "import age_core; print(age_core.__file__)").strip()).parent
    assert loaded.samefile(mixture.site / "age_core")
    assert sources(loaded) == sources(TESTS.parent / "age-core/src/age_core"), "the wheelhouse is out of date"

    assert mixture.plugins
    for path in mixture.plugins:
        module = path.name.partition("-")[0]
        with zipfile.ZipFile(path) as wheel:
            stored = {Path(n).relative_to(module): wheel.read(n) for n in wheel.namelist() if n.endswith(".py")}
        assert sources(mixture.site / module) == stored


@pytest.mark.ci
def test_the_recordings_of_the_release_verify(mixture):
    paths = [TESTS / "stored" / name for name in (mixture.release / "recordings.txt").read_text().split()]
    results = json.loads(mixture.run("python", TESTS / "verify_many.py", *paths))
    assert len(results) == len(paths) > 0
    failed = [f"{path}: {said}" for path, (status, said) in results.items() if status or "Verified" not in said]
    assert not failed, "".join(failed)


def test_pig_is_played_through_a_pipe(mixture):
    said = mixture.run("age", "play", "pig", "--view", "text", "-o", "goal=8", typed="r\nr\nh\n")
    assert "Player 1 rolls a 4. Turn total 8, score 0." in said
    assert "Player 1 wins!" in said


def test_tetris_is_played_in_a_terminal(mixture, terminal):  # noqa: F811
    command = (mixture.folder / "bin/age", "play", "tetris", "--view", "curses", "-o", "queue=I")
    game = terminal(*command, env={name: None for name in os.environ if name.startswith("PYTHON")})

    def ghost():
        return max(line.find("::::::::") for line in game.lines)

    game.until(lambda: ghost() > 0)
    start = ghost()
    game.send("\x1b[D")
    game.until(lambda: ghost() == start - 2)
    game.send("p")
    game.until("PAUSED")
    game.send("p")
    game.until(lambda: "PAUSED" not in game.text)
    game.send("?")
    game.until("any key")
    assert "anticlockwise" in game.text
    game.send("x")
    game.until(lambda: "any key" not in game.text)
    game.send("d")
    game.until(lambda: ghost() == start)
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


def test_every_plugin_loads(mixture):
    assert json.loads(mixture.run("age", "list", "--json"))["broken"] == []


@pytest.mark.parametrize(
    "distribution", ["age-behaviours", "age-game-tetris", "age-curses-view", "age-text-view", "age-devkit"]
)
def test_age_check_passes(mixture, distribution):
    assert re.fullmatch(r"Checked [1-9]\d*: no faults.\n", mixture.run("age", "check", distribution))


@pytest.mark.soak
def test_age_check_passes_for_all_the_plugins(mixture):
    assert re.fullmatch(r"Checked [1-9]\d*: no faults.\n", mixture.run("age", "check"))


def test_tetris_is_played_through_gymnasium(mixture):
    program = """if True:
        import gymnasium
        env = gymnasium.make("age_gym:age/tetris-v0")
        env.reset(seed=1)
        steps = [env.step(action) for action in range(env.action_space.n)]
        print(sum(step[1] for step in steps))
    """
    assert float(mixture.run("python", "-c", program)) > 0
