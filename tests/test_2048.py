"""The example 2048: its rules, its slides, and its keys in mid-slide."""

import itertools
import runpy
from pathlib import Path

from age_core import Playthrough, Session

GAME = Path(__file__).parents[1] / "examples" / "2048.py"


def dealt(*rows):
    play = Playthrough(GAME)
    play.run("ui.enter")
    play.game.values = {(x, y): value for y, row in enumerate(rows) for x, value in enumerate(row) if value}
    return play


def test_every_row_slides_as_the_plain_rule_says():
    slid = runpy.run_path(str(GAME))["slid"]
    for row in itertools.product([0, 2, 4, 8], repeat=4):
        waiting, wanted = [value for value in row if value], []
        while waiting:
            value = waiting.pop(0)
            wanted.append(value + waiting.pop(0) if waiting[:1] == [value] else value)
        after, *_ = slid({(1, 3 - place): value for place, value in enumerate(row) if value}, "down")
        assert after == {(1, 3 - place): value for place, value in enumerate(wanted)}


def test_it_is_won_by_2048_and_lost_with_no_move_left():
    won = dealt([1024, 0, 1024, 0])
    won.run("left")
    assert (won.board.outcome, won.game.score) == ("win", 2048)
    lost = dealt([0, 8, 16, 32], [16, 32, 64, 128], [8, 16, 32, 64], [16, 32, 64, 128])
    lost.run("right down")
    assert lost.board.outcome is None
    lost.run("left")
    assert lost.board.outcome == "loss"


def test_undo_takes_back_a_move_and_passes_over_one_that_moved_nothing():
    play = Playthrough(GAME, seed=1)
    play.run("ui.enter")
    frames = [play.frame()]
    while len(set(frames)) == len(frames):
        play.run("left")
        frames.append(play.frame())
    play.run("undo")
    assert (play.frame(), play.cues, play.doubts()) == (frames[-3], (), [])


def test_ten_keys_in_half_a_second_all_count_and_the_tiles_are_seen_to_slide():
    keys, session = ["left", "down", "right", "up", "left"] * 2, Session(GAME, seed=1)
    session.advance(0)
    session.feed("enter", 0)
    for number, key in enumerate(keys):
        session.advance(1 + number / 20)
        session.feed(key, 1 + number / 20)
    play = Playthrough(GAME, seed=1)
    play.run(" ".join(["ui.enter", *keys]))
    pictures = set()
    while session.wake_at is not None:
        pictures.add(session.frame())
        session.advance(session.wake_at)
    assert (session.playthrough.board.ticks, session.frame()) == (11, play.frame())
    assert len(pictures) > 6
