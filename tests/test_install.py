"""Each way to install AGE, into an empty environment outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from tests.test_manual import blocks
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = [each.parent for pattern in ("age-*", "plugins/*") for each in ROOT.glob(f"{pattern}/pyproject.toml")]


def run(*command, cwd, typed=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_DIR"))}
    done = subprocess.run(command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_the_checkout(folder):
    """The files as they now stand, so that what is not yet committed is tested too."""
    left_out = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "node_modules", "site", "venv")
    return shutil.copytree(ROOT, folder, ignore=left_out)


def assert_that_a_guest_is_shown_a_game(command, folder):
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as host:
        try:
            link = urlsplit(host.stdout.readline().decode().strip())
            with closing(HTTPConnection(link.netloc, timeout=60)) as page:
                page.request("GET", "/guest.js")
                assert b"WebSocket" in page.getresponse().read()
            with connect(f"ws://{link.netloc}/socket", proxy=None) as guest:
                guest.send(json.dumps({"type": "hello", "version": 1, "secret": link.fragment}))
                assert any(json.loads(guest.recv(60))["type"] == "frame" for _ in range(5))
        finally:
            host.terminate()


class Environment:
    """A virtual environment that starts with nothing in it, not even pip."""

    def __init__(self, folder):
        assert not folder.resolve().is_relative_to(ROOT)
        venv.create(folder, symlinks=True)
        self.folder = folder

    def install(self, *arguments):
        pip = (sys.executable, "-m", "pip", "--python", self.folder / "bin/python")
        run(*pip, "install", "--no-compile", *arguments, cwd=self.folder)

    def age(self, *words, typed=None):
        return run(self.folder / "bin/age", *words, cwd=self.folder, typed=typed)

    def assert_that_it_shares_a_game(self, game):
        self.age("export", game, "--out", "site")
        [script] = re.findall(r'"module" src="(.+?)"', (self.folder / "site/index.html").read_text())
        assert (self.folder / "site" / script).is_file()
        assert_that_a_guest_is_shown_a_game([self.folder / "bin/age", "host", game], self.folder)

    def listing(self):
        return json.loads(self.age("list", "--json"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path / "home"))


@pytest.fixture
def empty(tmp_path):
    return Environment(tmp_path / "environment")


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The wheelhouse that nox has just built, or a new one when pytest is run by itself."""
    if built := os.environ.get("AGE_WHEELHOUSE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--wheel-dir", folder, *PACKAGES, cwd=folder)
    return folder


def test_installing_tetris_by_name_brings_all_that_it_needs_and_no_other_game(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-game-tetris")

    listing = empty.listing()
    assert [(game["name"], game["distribution"]) for game in listing["games"]] == [("tetris", "age-game-tetris")]
    assert [view["name"] for view in listing["views"]] == ["curses", "text"]
    assert listing["broken"] == []
    assert re.match(r"Games\n  tetris +age-game-tetris .+\n\n", empty.age("list"))
    assert json.loads(empty.age("run", "tetris", "--ticks", "100", "--json"))["tick"] == 100
    assert "1. Tetris" in empty.age("play", typed="quit\n")
    installed = {each.name.partition("-")[0].lower() for each in empty.folder.rglob("*.dist-info")}
    assert "blessed" in installed
    assert not installed & {"age_web", "websockets", "numpy", "pytest"}


def test_installing_the_maze_by_name_brings_its_movements(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-game-maze")
    assert json.loads(empty.age("run", "maze", "--actions", ".*135 left .*7", "--json"))["state"]["score"] == 20


def test_installing_sokoban_by_name_brings_its_levels(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-game-sokoban")

    assert json.loads(empty.age("run", "sokoban", "--actions", "right*3", "--json"))["state"]["solved"]


def test_installing_the_web_by_name_exports_a_game_without_its_views(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-web", "age-game-sokoban")

    report = empty.age("export", "sokoban", "--out", "site")

    taken = ["age-behaviours", "age-fx", "age-game-sokoban", "age-sound", "age-ui"]
    assert re.findall(r"package +(\S+)", report) == taken
    empty.assert_that_it_shares_a_game("sokoban")


def test_installing_the_web_alone_brings_a_view_to_join_in_and_no_game(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-web")

    listing = json.loads(empty.age("list", "--json"))
    assert ({each["name"] for each in listing["views"]}, listing["games"]) == ({"curses", "web"}, [])


def test_the_core_alone_offers_nothing_and_says_how_to_get_a_game(empty, dist):
    empty.install("--no-index", "--find-links", dist, "age-core")

    assert not any(empty.listing().values())
    assert "No game is installed" in empty.age()
    assert not list(empty.folder.rglob("blessed"))


@pytest.mark.ci
def test_the_readmes_commands_work_in_the_environment_that_its_first_one_makes(tmp_path):
    """With no terminal here, a game is run for a while in place of being played."""
    readme = (ROOT / "README.md").read_text()
    scripts, (game, plugin), [entry_point] = (blocks("README.md", language) for language in ("sh", "python", "toml"))
    clone = copy_of_the_checkout(tmp_path / "clone")

    def type_in(line):
        line = re.sub(r"age play ([^#]+)", r"age run \1 --ticks 100 --json", line)
        return run("sh", "-ec", f"[ ! -d .venv ] || . .venv/bin/activate; {line}", cwd=clone)

    assert json.loads(type_in(scripts[0].strip().replace("python3", shlex.quote(sys.executable), 1)))["tick"] == 100

    (clone / "catch.py").write_text(game)
    (project := tmp_path / "zigzag").mkdir()
    (project / "age_zigzag.py").write_text(plugin)
    (project / "pyproject.toml").write_text(f'[project]\nname = "age-zigzag"\nversion = "1"\n{entry_point}')
    type_in(f"pip install {shlex.quote(str(project))}")
    plays = re.findall(r"`(age play .+?)`", readme)
    assert [json.loads(type_in(line))["tick"] for line in plays] == [100, 100, 100]
    assert "Tetris" in run(clone / ".venv/bin/age", "play", cwd=clone, typed="quit\n")
    assert "tetris" in type_in("python -m age_core list")

    export, host = next(script for script in scripts if "age export" in script).splitlines()
    report = type_in(f"exec 2>&1; {export}")
    assert re.findall(r"(?:file|package) +(\S+)", report) == ["catch.py", "age-behaviours", "age-steering"]
    assert "age:" not in report
    assert (clone / "site/index.html").is_file()
    assert_that_a_guest_is_shown_a_game([clone / ".venv/bin/age", *shlex.split(host, comments=True)[1:]], clone)


@pytest.mark.parametrize(
    "builds", [pytest.param("shared", marks=pytest.mark.ci), pytest.param("isolated", marks=pytest.mark.soak)]
)
def test_installing_from_a_git_url_brings_every_package(empty, tmp_path, builds):
    repository = copy_of_the_checkout(tmp_path / "repository")
    git = ("git", "-c", "user.name=AGE", "-c", "user.email=age@example.invalid", "-c", "commit.gpgsign=false")
    for words in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *words, cwd=repository)

    if builds == "shared":  # left to itself, pip installs the build backend afresh for each package
        empty.install(*json.loads(re.search(r"^requires = (.+)", (ROOT / "pyproject.toml").read_text(), re.M)[1]))
        empty.install("--no-build-isolation", f"git+{repository.as_uri()}")
    else:
        empty.install(f"git+{repository.as_uri()}")
    shutil.rmtree(repository)

    listing = empty.listing()
    assert "tetris" in [game["name"] for game in listing["games"]]
    assert listing["broken"] == []
    installed = {each.name.partition("-")[0].replace("_", "-") for each in empty.folder.rglob("age_*.dist-info")}
    assert installed == {"age-workspace", *(folder.name for folder in PACKAGES)}
    empty.assert_that_it_shares_a_game("tetris")


@pytest.mark.ci
@pytest.mark.parametrize("upgraded", ["age-core", "age-game-tetris"])
def test_upgrading_one_package_of_the_last_release_leaves_a_working_install(empty, dist, upgraded):
    release = max((ROOT / "tests/released").iterdir())
    empty.install("--no-index", "--find-links", dist, *release.glob("*.whl"))
    empty.install("--no-index", "--find-links", dist, "--upgrade", upgraded)

    listing = empty.listing()
    assert listing["broken"] == []
    is_new = {game["name"]: game["version"] != release.name for game in listing["games"]}
    assert [name for name in is_new if is_new[name]] == (["tetris"] if upgraded != "age-core" else [])
    for game in is_new:
        assert json.loads(empty.age("run", game, "--ticks", "20", "--json"))["game"] == game
    empty.assert_that_it_shares_a_game("tetris")
