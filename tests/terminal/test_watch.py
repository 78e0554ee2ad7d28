"""`age watch`."""

import os
import re
import signal

import pytest

GAME = """\
from dataclasses import dataclass
from age_core import Control, Game, TextFile
import words

@dataclass
class Options:
    level: TextFile | None = None

class Mine(Game):
    tick = None
    options = Options()
    controls = {"fail": Control("x"), "win": Control("w"), "poke": Control("click")}

    def setup(self, board):
        self.board, self.poked = board, None
        board.remember("seen", True)
        board.on_action("fail", lambda event: 1 / 0)
        board.on_action("win", lambda event: board.win())
        board.on_action("poke", lambda event: setattr(self, "poked", event.at))

    def status(self):
        level = self.options.level
        return [f"first {words.WORD} {level and level.text}", f"seed={self.board.seed}.", f"poked {self.poked}"]
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "words.py").write_text("WORD = 'one'")
    (tmp_path / "mine.py").write_text(GAME)
    return tmp_path / "mine.py"


def test_it_restarts_with_one_seed_however_a_file_is_saved_and_keeps_nothing(age, source, tmp_path):
    words, level = tmp_path / "words.py", tmp_path / "level.txt"
    level.write_text("cave")
    game = age("watch", source, "-o", f"level={level}", env={"PYTHONDONTWRITEBYTECODE": None})
    game.until("poked None")
    seed = re.search(r"seed=\d+\.", game.text)[0]
    before = words.stat()
    words.write_text("WORD = 'two'")
    os.utime(words, ns=(before.st_atime_ns, before.st_mtime_ns))  # bytecode would pass for fresh
    game.until("first two cave")
    source.rename(tmp_path / "mine.py~")
    (tmp_path / "new").write_text(GAME.replace("first", "second"))
    (tmp_path / "new").rename(source)
    game.until("second two cave")
    level.write_text("hill")
    game.until("second two hill")
    assert seed in game.text
    game.send("\x1b[<0;5;4M")
    game.until("poked (3, 2)")
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()
    assert not (tmp_path / "home").exists()


def test_errors_are_shown_with_their_lines_until_the_next_save(age, source, tmp_path):
    words = tmp_path / "words.py"
    words.write_text("\nraise ValueError('bad \\x1b]0;title')")
    game = age("watch", source, "--seed", "7")
    game.until("words.py line 2")
    assert "ValueError: bad ?]0;title" in game.text
    words.unlink()
    game.until("No module named 'words'")
    words.write_text("WORD = 'one'")
    game.until("seed=7.")
    game.send("x")
    game.until("mine.py line 17")
    assert "ZeroDivisionError" in game.text
    game.send("r")
    game.until("seed=7.")
    source.write_text(GAME + "def (")
    game.until("mine.py line 24")
    assert "SyntaxError" in game.text
    source.write_text("raise SystemExit(3)")
    game.until("sys.exit(3)")
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGINT, 130)])
def test_a_signal_gives_the_terminal_back(age, source, number, status):
    game = age("watch", source)
    game.until("poked None")
    game.process.send_signal(number)
    assert game.finish() == status
    game.assert_restored()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [(["tetris"], "a game's file"), (["none.py"], "no file"), (["none.py", "--seed", "x"], "whole number")],
)
def test_a_wrong_call_is_refused_plainly(age, words, complaint):
    game = age("watch", *words)
    assert game.finish() == 2
    assert complaint in game.text
