"""A game in a file finds the modules beside it, and only those."""

import subprocess
import sys

GAME = """
from age_core import Game
import levels.first, colorsys

class Mine(Game):
    def setup(self, board):
        import in_setup
        self.state = [levels.first.NAME, colorsys.NAME, in_setup.NAME]
        board.after(1, self.later)

    def later(self):
        import in_play
        self.state.append(in_play.NAME)
"""
PROGRAM = """
from age_core import Playthrough
games = [Playthrough(f"{name}/game.py") for name in "aba"]
for game in games:
    game.step()
import sqlite3
print(*("".join(game.game.state) for game in games), sqlite3.connect.__name__)
"""


def test_each_has_its_own_and_a_stray_file_hides_nothing_of_ours(tmp_path):
    for name in "ab":
        (tmp_path / name / "levels").mkdir(parents=True)
        (tmp_path / name / "game.py").write_text(GAME)
        for module in ("levels/__init__", "levels/first", "colorsys", "in_setup", "in_play", "sqlite3"):
            (tmp_path / name / f"{module}.py").write_text(f"NAME = {name!r}")
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, text=True)
    assert output == "aaaa bbbb aaaa connect\n"


def test_a_link_finds_what_is_beside_it_and_what_is_beside_its_target(age):
    (age.folder / "real").mkdir()
    age.write("real/game.py", "import near, far\nclass Mine(Game):\n    def setup(self, board): ...")
    age.write("real/far.py", "")
    (age.folder / "links").mkdir()
    age.write("links/near.py", "")
    (age.folder / "links/game.py").symlink_to("../real/game.py")
    assert age("run", "links/game.py")[::2] == (0, "")
