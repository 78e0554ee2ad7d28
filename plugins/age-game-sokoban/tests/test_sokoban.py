import os
import subprocess
import sys

import pytest

from age_core import Playthrough, Session, TextFile
from age_game_sokoban.options import Options

OURS = Options().read().levels
ACTIONS = {"l": "left", "u": "up", "r": "right", "d": "down"}


def play(drawing, actions=""):
    game = Playthrough("sokoban", options={"pack": TextFile("mine", drawing), "level": 1}, strict=True)
    game.run(actions)
    return game


def state(game, *keys):
    return [game.game.report()[key] for key in keys]


def test_we_have_over_thirty_levels_all_different():
    assert len({level.rows for level in OURS}) == len({level.title for level in OURS}) == len(OURS) > 30


@pytest.mark.parametrize("level", OURS, ids=lambda level: level.title)
def test_each_of_our_levels_is_solved_by_its_solution(level):
    game = Playthrough("sokoban", options={"level": level.number})
    assert state(game, "picture") == [list(level.rows)]
    game.run(" ".join(ACTIONS[letter] for letter in level.solution.lower()))
    assert state(game, "solved", "lurd") == [True, level.solution]


@pytest.mark.parametrize(
    ("row", "actions", "after", "moves", "pushes"),
    [
        ("#@$ .#", "left up down", "#@$ .#", 0, 0),
        ("#@$$..#", "right", "#@$$..#", 0, 0),
        ("#+$ #", "right right", "#.@$#", 1, 1),
        ("#@* .$#", "right", "# +$.$#", 1, 1),
        ("#.@$ ", "right*3 left*3", "#+  $", 3, 1),
        ("#@$  .#", "right up right down undo", "# @$ .#", 1, 1),
        ("#@$  .#", "right undo*3", "#@$  .#", 0, 0),
        ("#@$  .#", "right*2 restart", "#@$  .#", 0, 0),
        ("#@$  .#", "right*2 restart restart undo", "#  @$.#", 2, 2),
        ("#@$  .#", "right*2 next menu ui.escape solution ui.enter undo", "# @$ .#", 1, 1),
        ("#@ $ .#", "right left " * 40 + "undo*79", "# @$ .#", 1, 0),
    ],
)
def test_a_row_after_some_actions(row, actions, after, moves, pushes):
    wall = "#" * len(row)
    game = play(f"{wall}\n{row}\n{wall}", actions)
    assert state(game, "picture", "moves", "pushes") == [[wall, after, wall], moves, pushes]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (".", [True, 1, 1]),
        ("undo", [False, 1, 0]),
        ("restart", [False, 1, 0]),
        ("left", [False, 2, 0]),
        ("next undo", [False, 2, 0]),
    ],
)
def test_a_level_is_solved_until_the_next_action(action, expected):
    game = play("5#|#@$.#|5#\n\n6#|# @$.#|6#", f"right {action}")
    assert state(game, "solved", "level", "moves") == expected


def test_the_game_is_won_only_once_no_level_is_left():
    game = play("5#|#@$.#|5#\n\n5#|#.$@#|5#", 'menu ui.line="2" left next')
    assert (state(game, "level"), game.board.outcome) == ([1], None)
    game.run("right next")
    assert (game.board.outcome, game.game.score) == ("win", 2)


@pytest.mark.parametrize("step", ["left", "right"])
def test_the_step_that_goes_on_from_the_last_level_leaves_it_as_it_was_solved(step):
    game = play("6#|#@$.-#|6#", f"right {step}")
    assert (game.board.outcome, state(game, "picture")) == ("win", [["######", "# @* #", "######"]])


def test_undo_does_not_take_back_the_best_solution():
    game = play("6#|#@-$.#|6#", "right left right right undo")
    assert "Best 4" in str(game.frame())
    game.run("undo*3 right right")
    assert "A new best!" in str(game.frame())


def test_the_camera_follows_the_player_through_a_large_level():
    game = play("90#|#@85-$.#|90#", "right*85")
    assert (game.board.camera, "@@[]()##|" in str(game.frame())) == ((102, 0), True)


def test_a_key_that_is_still_held_does_not_sweep_the_result_away():
    session = Session("sokoban")
    for step in range(8):
        session.feed("right", step * 0.04)
        session.advance(step * 0.04)
    session.advance(2)
    assert "rRR" in str(session.frame())
    session.feed("enter", 3)
    session.advance(3)
    assert "Level 2/" in str(session.frame())


def test_the_best_solution_is_remembered_in_the_text_view_and_other_packs_start_afresh(tmp_path):
    def age(typed, *words):
        command = [sys.executable, "-m", "age_core", "play", "sokoban", *words]
        env = {**os.environ, "AGE_HOME": str(tmp_path)}
        lines = "\n".join(typed.split())
        return subprocess.run(command, input=lines, capture_output=True, text=True, env=env, check=True).stdout

    assert "#######\n# @$ .#\n#######\nYour move?" in age("d a d d d q")
    assert "A new best!" in age("1 d d d u u u d a d d d q")
    assert "First Shift* 3" in age("/quit").replace("  ", "")
    (tmp_path / "other.txt").write_text("5#|#@$.#|5#")
    assert "0 of 1 levels solved" in age("q", "-o", f"pack={tmp_path / 'other.txt'}")
