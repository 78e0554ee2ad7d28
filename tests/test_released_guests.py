"""The released `age join` plays with today's host, and the other way round. They share a score file, too."""

import json
import re
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from tests.terminal.conftest import terminal  # noqa: F401 (a fixture)

RELEASE = Path(__file__).with_name("released") / "0.2.0"
TODAY = (sys.executable, "-m", "age_core")
DUEL = """
from age_core import Control, Game

class Duel(Game):
    tick, score = 0.02, 7
    controls = {"add": Control("a"), "win": Control("w")}

    def setup(self, board):
        self.count = 0
        board.add_player("Left")
        board.add_player("Right")
        board.on_action("add", lambda event: setattr(self, "count", self.count + event.player))
        board.on_action("win", lambda event: board.win(player=event.player))

    def status(self):
        return [f"count {self.count};"]
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The command of that release, which sees none of today's own packages."""
    folder = tmp_path_factory.mktemp("released")
    for name in ("core", "curses_view", "web"):
        with zipfile.ZipFile(next(RELEASE.glob(f"age_{name}-*.whl"))) as wheel:
            wheel.extractall(folder)
    for each in Path(sysconfig.get_path("purelib")).iterdir():
        if not each.name.startswith(("age_", "_")):
            (folder / each.name).symlink_to(each)
    start = f"import runpy, sys; sys.path.insert(0, {str(folder)!r}); runpy.run_module('age_core', run_name='__main__')"
    return sys.executable, "-S", "-c", start


def play(terminal, game, hosts_age, guests_age):  # noqa: F811
    host = terminal(*hosts_age, "host", game, "--name", "Hal")
    link = host.until(lambda: re.search(r"http://\S+#\w{32}", host.text))[0]
    guest = terminal(*guests_age, "join", link, "--name", "Ann")
    for words in ("STARTING IN", lambda: "STARTING" not in guest.text):
        guest.until(words)
    guest.send("a")
    guest.until("count 2;")
    guest.send("p")
    host.until("Right: Ann")
    guest.send("p")
    guest.until(lambda: guest.send("w") or guest.watch(0.2) or "WINS" in guest.text)
    host.until("WINS")
    host.send("q")
    assert (host.finish(), guest.finish()) == (0, 0)


def test_each_plays_with_the_other_and_each_reads_the_others_scores(terminal, released, tmp_path):  # noqa: F811
    (game := tmp_path / "duel.py").write_text(DUEL)

    def printed(*command):
        window = terminal(*command)
        assert window.finish() == 0, window.text
        return window.output.decode()

    assert "0.2.0" in printed(*released, "--version")
    play(terminal, game, released, TODAY)  # This makes a score file that has no column for names.
    play(terminal, game, TODAY, released)
    play(terminal, game, released, released)
    rows = json.loads(printed(*TODAY, "scores", "--json"))
    assert [(row["name"], row["outcome"]) for row in rows] == [("", "win"), ("Hal", "loss"), ("", "win")]
    assert [row["outcome"] for row in json.loads(printed(*released, "scores", "--json"))] == ["win", "loss", "win"]
