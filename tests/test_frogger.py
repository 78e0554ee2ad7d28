"""Frogger can be won by one who looks before hopping, and kills in each of its ways."""

from pathlib import Path

import pytest

from age_core import Playthrough

FROGGER = Path(__file__).parents[1] / "examples/frogger.py"


def started(seed=0):
    play = Playthrough(FROGGER, seed=seed)
    play.run("ui.enter .")
    return play


def put(play, x, y):
    frog = play.game.frog
    play.board.move(frog, (x - frog.x, y - frog.y))
    return frog


def is_safe(board, x, y):
    """Whether a frog could stay there for a moment. Turtles that dive are not trusted."""
    if y > 10:
        near = {thing for cell in range(x - 7, x + 12) for thing in board.at(cell, y + 1) if thing.tag == "car"}
        return all(car.velocity[0] * (x + 2 - car.centre[0]) < 0 and not overlaps(car, x) for car in near)
    footings = [board.at(x + across, y) for across in (1, 2, 3)]
    firm = [[thing for thing in things if thing.tag in ("raft", "home", "bank")] for things in footings]
    return all(things and len(things[0].movements) < 3 for things in firm)


def overlaps(car, x):
    return any(x - 1 <= cell <= x + 5 for cell, _ in car.cells)


def choose(board, frog):
    x, y, goal = frog.x, frog.y, board.find("home")[0].x + 2
    if is_safe(board, x, y - 2) and (y != 4 or x < goal + 9):
        return "up"
    if y > 10:
        return None if is_safe(board, x, y) or not is_safe(board, x, y + 2) else "down"
    way, step = ("left", -3) if x > (goal if y == 2 else 30) else ("right", 3)
    return way if is_safe(board, x + step, y) else None


def test_five_frogs_get_home_at_five_hops_a_second():
    play = started(seed=1)
    board = play.board
    while board.outcome is None:
        action = choose(board, play.game.frog) if play.game.frog.alive else None
        play.run(f"{action} .*3" if action else ".")
    assert (board.outcome, board.find("home"), play.doubts()) == ("win", [], [])
    assert play.game.score > 5 * 50


def test_a_frog_that_sits_on_the_road_is_run_over_and_the_next_one_comes():
    play = started()
    frog = put(play, 36, 16)
    play.run(".*80")
    assert (frog.alive, play.game.lives, play.game.frog.y, play.board.find("ghost")) == (False, 3, 18, [])


def test_a_frog_rides_a_log_as_far_as_the_edge_and_is_swept_off():
    play = started()
    log = min((raft for raft in play.board.find("raft") if raft.y == 6), key=lambda raft: raft.x)
    frog = put(play, log.x + 12, 6)
    play.run(".*20")
    assert (frog.alive, frog.x - log.x) == (True, 12)
    play.run(".*240")
    assert (frog.alive, frog.x) == (False, 73)


def test_a_turtle_that_dives_drowns_its_frog():
    play = started()
    play.run(".*85")
    (diver,) = (raft for raft in play.board.find("raft") if raft.y == 8 and len(raft.movements) == 3)
    frog = put(play, (diver.x + 6) % 78, 8)
    play.run(".*12")
    assert frog.alive
    play.run(".*3")
    assert not frog.alive


@pytest.mark.parametrize(("x", "lives", "homes"), [(5, 4, 4), (13, 3, 5)])
def test_a_home_takes_one_frog_and_the_hedge_none(x, lives, homes):
    play = started()
    for lost in range(2):
        put(play, x, 0)
        play.run(".*21")
        assert (play.game.lives, len(play.board.find("home"))) == (lives - lost, homes)


def test_the_clock_takes_every_life_of_one_who_never_hops():
    play = started()
    play.run(".*598")
    assert play.game.lives == 4
    play.run(".*2000")
    assert (play.board.outcome, play.game.lives) == ("loss", 0)


def test_it_is_short():
    assert len(FROGGER.read_text(encoding="utf-8").splitlines()) < 105
