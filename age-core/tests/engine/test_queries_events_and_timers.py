"""What a game asks of a board, and how the board answers back."""

import pytest

from age_core import AgeError, Blueprint, char, rect


def test_would_it_fit(scene):
    board = scene("o.*#", [("o", "#", "block"), ("o", "*", "pass")])
    ball, _, wall = board.entities
    assert [board.fits(ball, (x, 0)) for x in range(5)] == [True, True, True, False, False]
    assert not board.fits(ball, (0, 0), shape=rect(4, 1, "o"))
    assert board.blockers(ball.blueprint, (3, 0)) == [wall]
    assert [board.clearance(ball, way) for way in [(1, 0), (-1, 0)]] == [2, 0]
    assert board.clearance(ball, (1, 0), limit=1) == 1


def test_a_group_moves_as_one_or_not_at_all(scene, picture):
    board = scene("oo.#", [("o", "o", "block"), ("o", "#", "block")])
    assert [(board.move(board.find("o"), (1, 0)), picture(board)) for _ in range(2)] == [
        (True, ".oo#"),
        (False, ".oo#"),
    ]


def test_reshape_says_which_kick_it_took(scene, picture):
    board = scene(".o#", [("o", "#", "block")])
    (ball,) = board.find("o")
    assert board.reshape(ball, rect(2, 1, "=")) is None
    assert board.reshape(ball, rect(2, 1, "="), kicks=[(0, 0), (-1, 0)]) == (-1, 0)
    assert picture(board) == "==#"


def test_only_destruction_is_announced(scene):
    board = scene("abc")
    a, b, c = board.entities
    heard = []
    board.on("destroyed", lambda event: heard.append(event.first))
    board.remove(a)
    board.destroy(b)
    board.destroy(b)
    c.health -= 1
    board.step()
    assert (heard, board.entities) == ([b, c], [])


def test_a_handler_can_ask_for_one_tag(scene):
    board = scene("ab")
    heard = []
    board.on("rang", lambda event: heard.append(event.data), tag="b")
    for entity in board.entities:
        board.emit("rang", entity, data=entity.tag)
    assert heard == []
    board.step()
    assert heard == ["b"]


def test_timers_count_ticks_and_can_be_cancelled(board):
    log = []
    pulse = board.every(2, lambda: log.append(board.ticks))
    board.after(3, lambda: board.after(0, lambda: log.append(f"once at {board.ticks}")))
    board.after(5, pulse.cancel)
    for _ in range(9):
        board.step()
    assert log == [2, "once at 3", 4]


def test_the_first_outcome_stands_and_stops_the_clock(scene, pictures):
    board = scene(">..")
    board.after(1, board.win)
    board.after(1, board.lose)
    assert pictures(board, 2) == [".>.", ".>."]
    assert (board.outcome, board.ticks) == ("win", 1)


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        (lambda board: board.find("brik"), "brick"),
        (lambda board: board.collide("Brick", "brick", "block"), "brick"),
        (lambda board: board.collide("brick", "border.botom", "block"), "border.bottom"),
        (lambda board: board.collide("brick", "brick", "blok"), "block"),
        (lambda board: board.on("destoryed", print), "destroyed"),
        (lambda board: board.on("destroyed", print, tag="bricks"), "brick"),
        (lambda board: (board.on("scored", print), board.emit("scoerd")), "scored"),
    ],
)
def test_a_misspelt_name_is_refused_with_the_nearest(board, slip, meant):
    board.add(Blueprint("brick", char("#")), (0, 0))
    with pytest.raises(AgeError, match=f"Did you mean '{meant}'"):
        (slip(board), board.step())


def test_a_declared_tag_is_no_slip(board):
    board.add(Blueprint("brick", char("#")), (0, 0))
    board.declare(Blueprint("bricks", char("#")))
    assert board.find("bricks") == []


def test_a_new_rule_raises_the_scenery_version_of_every_height(board):
    seen = []

    class Watch:
        def step(self, me, tick):
            seen.append((tick.scenery_version(0), tick.scenery_version(3)))
            return 0, 0

    board.add(Blueprint("watcher", char("w"), moves=[Watch]), at=(0, 0))
    board.add(Blueprint("wall", char("#"), height=3), at=(5, 0))
    board.step()
    board.step()
    board.collide("watcher", "wall", "block")
    board.step()
    first, unchanged, ruled = seen
    assert first == unchanged
    assert all(before != after for before, after in zip(first, ruled, strict=True))
