import math

import pytest


@pytest.mark.parametrize("level", [1, 2, 5, 10, 13, 15, 18, 20, 25])
def test_a_piece_falls_at_the_speed_of_its_level(play, level):
    n = min(level, 20) - 1
    ticks_a_row = 60 * (0.8 - n * 0.007) ** n
    game = play("T", level=level)
    while game.top() < 18:
        game.step()
        assert game.top() == min(18, math.floor(game.board.ticks / ticks_a_row))


def test_each_piece_starts_the_count_afresh(play):
    game = play("TT")
    game.run(".*40 drop .*59")
    assert game.top() == 0
    game.step()
    assert game.top() == 1


def test_the_action_comes_before_the_fall(play):
    game = play("O", "....#..... " * 5, level=20)
    game.step("right")
    assert game.cells() == {(5, 18), (6, 18), (5, 19), (6, 19)}


@pytest.mark.parametrize(
    ("piece", "actions", "ticks_left"),
    [
        ("T", "", 30),
        ("T", ".*20 left", 30),
        ("O", ".*20 cw", 9),
        ("T", ".*20 soft", 9),
        ("T", "left*3 .*20 left", 9),
        ("T", "left right " * 7 + ".*20 left", 30),
        ("T", "left right " * 7 + "left .*20 right", 9),
    ],
)
def test_a_landed_piece_locks_after_thirty_ticks_unless_it_moves(play, piece, actions, ticks_left):
    game = play(piece)
    game.run("soft*18 " + actions)
    assert game.ticks_to_lock() == ticks_left


def test_a_turn_restarts_the_wait(play):
    game = play("T", level=20)
    game.run(".*25 cw")
    assert game.ticks_to_lock() == 30


def test_a_new_lowest_row_gives_the_restarts_back(play):
    game = play("O", "######....", level=20)
    game.run(". " + "left right " * 8 + "right right .*20 right")
    assert game.ticks_to_lock() == 30


def test_a_piece_cannot_be_spun_for_ever(play):
    game = play("T")
    game.run("soft*18 cw*2000")
    assert game.state["pieces"] > 0


def test_the_next_piece_takes_the_next_action(play):
    game = play("TO")
    game.run("drop left")
    assert game.cells() == {(3, 0), (4, 0), (3, 1), (4, 1)}


def test_a_clear_flashes_and_then_the_rows_above_come_down(play):
    game = play("IO", "a......... #########. b.b....... #########.")
    game.run("cw right*4 drop")
    assert game.frame().lines[20].count("=") == 20
    game.run("hold cw drop .*15")
    assert game.stack == ["a........I", "b.b......I"]
    assert game.state["piece"] == "O"
    assert "=" not in str(game.frame())


def test_an_untouched_game_changes_only_when_the_piece_falls(play):
    game = play()
    changes, frame = [], game.frame()
    for _ in range(200):
        game.step()
        if game.frame() is not frame:
            frame = game.frame()
            changes.append(game.board.ticks)
    assert changes == [60, 120, 180]
