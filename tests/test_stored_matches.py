"""A hosted match that a release stored still resumes, and so does a solo game beside it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from age_core import Registry, Session, saved_game
from age_core.games.finding import find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries

STORED = Path(__file__).with_name("stored")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="terminate() gives a process no time to save")


@pytest.fixture
def hosted_home(tmp_path, monkeypatch):
    """It has a match of Tetris and a solo game of the maze, which the release did not mark as such."""
    home = shutil.copytree(STORED / "home-0.2-hosted", tmp_path / "home")
    monkeypatch.setenv("AGE_HOME", str(home))
    return home


def resume_as_host(home, game):
    """Resume a match and stop again. Returns the actions of the match that is then saved."""
    command = [sys.executable, "-m", "age_core", "host", game, "--resume", "--no-seat"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        assert host.stdout.readline().startswith("http://"), host.stderr.read()
        host.terminate()
        assert f"To go on: age host {game} --resume\n" in host.communicate(timeout=60)[1]
    (match,) = home.glob(f"saves/{game}-*.match.json")
    return json.loads(match.read_text())["actions"]


def test_a_match_that_the_release_stored_resumes_and_is_then_no_solo_save(hosted_home):
    match = saved_game("tetris")
    assert resume_as_host(hosted_home, "tetris") == match.actions
    assert saved_game("tetris") is None
    assert resume_as_host(hosted_home, "tetris") == match.actions


def test_a_match_that_the_release_stored_outlasts_a_new_solo_game(hosted_home):
    match = saved_game("tetris")
    session = Session("tetris", store=FileStore(find_game("tetris", Registry.discover()), RecordingSeries(None)))
    for second in range(6):
        session.feed("space", second)
        session.advance(second + 0.5)
    session.close()
    assert resume_as_host(hosted_home, "tetris") == match.actions
    assert saved_game("tetris") == session.recording()


def test_a_solo_game_that_the_release_stored_resumes_even_after_it_has_been_hosted(hosted_home):
    solo = saved_game("maze")
    assert resume_as_host(hosted_home, "maze") == solo.actions
    assert saved_game("maze") == solo
    assert Session("maze", resume=solo).playthrough.board.ticks == 205
