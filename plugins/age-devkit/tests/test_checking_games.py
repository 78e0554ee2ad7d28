import pytest

GAME = """
import random
from age_core import *
{top}

class Mine(Game):
    "A game."
    def setup(self, board):
        board.add(Blueprint("spider", char("s")), at=(0, 0))
        {setup}

@hookimpl
def age_games():
    return {{"mine": Mine}}
"""
SLIP = "board.after(5, lambda: board.find('spiker'))"
DOUBT = "board.on('eclipse', print)"
ESCAPE = "board.after(5, lambda: exec('raise ValueError(chr(27) + str([2]))'))"


@pytest.fixture
def check_file(age, tmp_path):
    def run(setup="pass", top="", levels="FIRST = 1"):
        (tmp_path / "games").mkdir()
        (tmp_path / "games/levels.py").write_text(levels)
        (tmp_path / "games/mine.py").write_text(GAME.format(top=top, setup=setup))
        return age("check", "games/mine.py")

    return run


@pytest.fixture(params=["file", "distribution", "fixture"])
def check(request, check_file, age, install, python, tmp_path):
    def run(setup):
        if request.param == "file":
            return check_file(setup)
        install("age-mine", GAME.format(top="", setup=setup))
        if request.param == "distribution":
            return age("check", "age-mine")
        (tmp_path / "test_mine.py").write_text(
            "import pytest\n@pytest.fixture\ndef plugins(): return ['age_mine']\ndef test(conformance): conformance()"
        )
        return python("-m", "pytest", "-q", "--color=no", "-W", "error::UserWarning", "test_mine.py")

    return run


def test_a_slip_in_play_is_a_fault(check):
    checked = check(SLIP)
    assert (checked.returncode, "fails under random actions: unknown tag 'spiker'" in checked.stdout) == (1, True)


def test_a_doubt_is_told_once_and_fails_nothing(check):
    checked = check(DOUBT)
    assert (checked.returncode, checked.stdout.count("warning: unknown event 'eclipse'")) == (0, 1)


def test_an_escape_in_a_message_does_not_reach_the_terminal(check):
    printed = check(ESCAPE).stdout
    assert "ValueError: ?[2]" in printed
    assert "\x1b" not in printed


def test_a_game_that_is_copied_by_replaying_gets_a_warning_with_the_reason(check):
    checked = check("self.waves = (wave for wave in range(9))")
    assert (checked.returncode, checked.stdout.count("warning: this game is copied by playing it again")) == (0, 1)
    assert "generator" in checked.stdout


@pytest.mark.parametrize(
    ("use", "how"),
    [("board.say(str(self.count))", "by tick"), ("assert self.count == board.ticks", "it raises Assert")],
)
def test_a_fork_that_goes_astray_is_a_fault(check_file, use, how):
    top = f"""
@constant
class Changeable:
    def __init__(self): self.count = 0
    def add(self, board): self.count += 1; {use}
"""
    checked = check_file("tally = Changeable(); board.every(1, lambda: tally.add(board))", top=top)
    assert (checked.returncode, f"a fork goes astray: {how}" in checked.stdout) == (1, True)


def test_a_file_finds_its_neighbours(check_file):
    checked = check_file("board.say(str(levels.FIRST))", top="import levels")
    assert (checked.returncode, checked.stdout, checked.stderr) == (0, "Checked 1: no faults.\n", "")


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ({"top": "import levels", "levels": "\n1 / 0"}, "levels.py line 2"),
        ({"top": "import nowhere"}, "it cannot start: ModuleNotFoundError"),
        ({"top": "raise SystemExit(0)"}, "it cannot start: SystemExit"),
        ({"top": "SEEN = []", "setup": "SEEN.append(0); board.say(str(len(SEEN)))"}, "state is shared"),
        ({"top": "LEVEL = random.random()"}, "chance does not come from the board"),
    ],
)
def test_a_files_fault_gets_one_line(check_file, parts, fault):
    checked = check_file(**parts)
    line, tally = checked.stdout.splitlines()
    assert line.startswith("games/mine.py: ")
    assert fault in line
    assert (checked.returncode, tally, checked.stderr) == (1, "Checked 1: 1 fault.", "")


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("other.py", "", "cannot read other.py"),
        ("game.py", "def (", "not valid Python"),
        ("game.py", "", "exactly one subclass"),
        ("game", "", "write game.py"),
    ],
)
def test_a_file_with_no_game_to_check_is_refused(age, tmp_path, name, source, reason):
    (tmp_path / "game.py").write_text(source)
    refused = age("check", name)
    assert (refused.returncode, reason in refused.stderr, refused.stdout) == (2, True, "")


def test_a_game_is_not_played_on_after_it_has_quit(age, tmp_path):
    (tmp_path / "leaver.py").write_text(
        "from age_core import Game\n"
        "class Leaver(Game):\n"
        "    def setup(self, board):\n"
        "        board.after(5, board.quit)\n"
        "        board.after(6, lambda: 1 / 0)\n"
    )
    assert age("check", "leaver.py").stdout == "Checked 1: no faults.\n"


def test_oversights_are_warnings_and_fail_nothing(check):
    checked = check(
        "board.clear(border='view'); board.add(Blueprint('spider', char(chr(0x2630))), at=(0, 0)); "
        "board.collide('spider', 'border', emit='edge'); board.on('edge', print); "
        "board.add_player('Ann'); board.add_player('Bob'); self.controls = {'go': Control('g')}"
    )
    assert checked.returncode == 0
    for warning in ("warning: the rule for 'spider'", "warning: player 2, 'Bob', has no keys", "it draws U+2630"):
        assert checked.stdout.count(warning) == 1
