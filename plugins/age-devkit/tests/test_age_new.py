import pytest

from age_core import Playthrough, __version__

USES_BLOCK = """
def test_block(scene):
    board = scene("o#", ("o", "#", "block"))
    assert not board.move(board.find("o")[0], (1, 0))
"""


@pytest.mark.parametrize("kind", ["movement", "response", "spawn-rule", "view", "game", "bot"])
def test_a_new_package_passes_its_tests_and_the_checks_and_can_use_block(age, python, install, tmp_path, kind):
    made = age("new", kind, "my-2nd")
    assert "--no-deps -e ./age-my-2nd" in made.stdout
    package = tmp_path / "age-my-2nd/src/age_my_2nd"
    assert (package / "py.typed").exists()
    assert ("age-behaviours>=" in (tmp_path / "age-my-2nd/pyproject.toml").read_text()) == (kind == "game")
    install("age-my-2nd", (package / "__init__.py").read_text())
    (tmp_path / "age-my-2nd/tests/test_more.py").write_text(USES_BLOCK)

    tested = python("-m", "pytest", "-q", "age-my-2nd")
    assert tested.returncode == 0, tested.stdout
    assert age("check", "age-my-2nd").stdout == "Checked 1: no faults.\n"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *(
            (bad, "cannot name a package")
            for bad in ("", "2d", "Big", "a b", "../up", "a--b", "a-", "caf\xe9", "a" * 31)
        ),
        ("class", "keyword"),
        ("core", "a distribution called age-core"),
        ("straight", "age-behaviours already offers the movement"),
        ("loose", "a module called age_loose"),
    ],
)
def test_a_name_that_cannot_work_is_refused(age, site, tmp_path, name, reason):
    (site / "age_loose.py").touch()
    refused = age("new", "movement", name)
    assert (refused.returncode, reason in refused.stderr) == (2, True), refused.stderr
    assert not list(tmp_path.glob("age-*"))


def test_it_never_overwrites(age, tmp_path):
    (tmp_path / "age-mine").mkdir()
    assert "already exists" in age("new", "game", "mine").stderr
    assert not list((tmp_path / "age-mine").iterdir())


def test_each_dependency_is_at_least_its_own_installed_release(age, site, tmp_path):
    (site / "age_curses_view-7.3.1.dist-info").mkdir()
    (site / "age_curses_view-7.3.1.dist-info/METADATA").write_text("Name: age-curses-view\nVersion: 7.3.1\n")
    age("new", "game", "mine")
    project = (tmp_path / "age-mine/pyproject.toml").read_text()
    assert '"age-curses-view>=7.3"' in project
    assert '"age-core>={}.{}"'.format(*__version__.split(".")) in project


def test_the_new_game_marks_its_line_of_keys_for_a_phone_to_leave_out(age, registry, tmp_path):
    age("new", "game", "mine")
    run = Playthrough(str(tmp_path / "age-mine/src/age_mine/__init__.py"), registry=registry)
    assert ["q quits" in run.game.status()[number] for number in run.board.key_lines] == [True]


@pytest.mark.parametrize("row", [0, 19])
def test_the_new_game_lets_a_ball_loose_far_from_the_player(age, registry, tmp_path, row):
    age("new", "game", "mine")
    run = Playthrough(str(tmp_path / "age-mine/src/age_mine/__init__.py"), registry=registry)
    run.board.move([*run.board.find("player"), *run.board.find("coin")], (0, row - 10))
    run.run("ui.enter right*5")
    assert abs(run.board.find("ball")[0].y - row) >= 10
