"""Each way to install AGE, into an empty environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = [each.parent for pattern in ("age-*", "plugins/*") for each in ROOT.glob(f"{pattern}/pyproject.toml")]


def run(*command, cwd, typed=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_DIR"))}
    done = subprocess.run(command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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
        [script] = re.findall(r'src="(.+?)"', (self.folder / "site/index.html").read_text())
        assert (self.folder / "site" / script).is_file()
        command = (self.folder / "bin/age", "host", game)
        with subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as host:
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

    def listing(self):
        return json.loads(self.age("list", "--json"))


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

    assert re.findall(r"package +(\S+)", report) == ["age-behaviours", "age-game-sokoban", "age-ui"]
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


@pytest.mark.parametrize("builds", ["shared", pytest.param("isolated", marks=pytest.mark.soak)])
def test_installing_from_a_git_url_brings_every_package(empty, tmp_path, builds):
    # A repository of the files as they now stand, so that what is not yet committed is tested too.
    repository = tmp_path / "repository"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "dist", "node_modules", "site", "venv")
    shutil.copytree(ROOT, repository, ignore=left_out)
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
