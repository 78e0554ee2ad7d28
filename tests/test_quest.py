"""The quest can be won with the keys alone, and its rooms stay as they were left."""

from pathlib import Path

import pytest

from age_core import Playthrough, Recording, Session
from age_steering import path

QUEST = Path(__file__).parents[1] / "examples/quest.py"
WAYS = {(-2, 0): "left", (2, 0): "right", (0, -1): "up", (0, 1): "down"}
TO_THE_SAGE = "ui.enter up*4 right*8"


def armed():
    play = Playthrough(QUEST)
    play.run(f"{TO_THE_SAGE} ui.enter*3")
    return play


def go_to(play, tag):
    """Walk until that thing is gone, and strike at whatever comes near."""
    board, hero, (goal,) = play.board, play.game.hero, play.board.find(tag)
    while goal.alive:
        assert board.outcome is None
        assert board.ticks < 3000
        for monster in play.game.rooms.find("monster"):
            dx, dy = monster.centre[0] - hero.centre[0], monster.centre[1] - hero.centre[1]
            if (abs(dx) < 11 and abs(dy) < 2) or (abs(dx) < 4 and abs(dy) < 4):
                way = WAYS[(2 if dx > 0 else -2, 0) if abs(dy) < 2 else (0, 1 if dy > 0 else -1)]
                play.step("strike" if play.game.facing == way else way)
                break
        else:
            x, y = path(board, hero, goal, tile=(2, 1))[0]
            play.step(WAYS[x - hero.x, y - hero.y])


@pytest.fixture(scope="module")
def at_the_ember():
    play = armed()
    for tag in ("key", "door", "ember"):
        go_to(play, tag)
    return play


def to_the_end(play):
    for _ in range(400):
        play.step("ui.enter" if play.waiting else "left")
    return play.board.outcome, (play.game.hero.x, play.game.hero.y), play.frame()


def test_it_is_won_by_way_of_the_key_the_door_and_the_ember(at_the_ember):
    play = at_the_ember.fork()
    assert to_the_end(play)[:2] == ("win", (44, 4))
    assert (play.board.camera, play.doubts()) == ((0, 0), [])


def test_escape_skips_to_the_same_end(at_the_ember):
    skipped = at_the_ember.fork()
    skipped.run("ui.escape")
    assert (skipped.board.outcome, (skipped.game.hero.x, skipped.game.hero.y)) == ("win", (44, 4))


def test_a_save_resumes_in_the_middle_of_the_closing_scene(at_the_ember, tmp_path):
    play = at_the_ember.fork()
    play.run(".*50")
    play.record(tmp_path / "save.json")
    resumed = Session(QUEST, resume=Recording.decode((tmp_path / "save.json").read_bytes())).playthrough
    assert resumed.frame() == play.frame()
    assert to_the_end(resumed) == to_the_end(play)


def test_the_sage_gives_a_sword_only_to_one_who_agrees_and_only_once():
    play = Playthrough(QUEST)
    play.run(f'{TO_THE_SAGE} ui.line="Not today" ui.enter strike')
    assert (play.game.pack, play.board.find("sword")) == ([], [])
    play.run("right ui.enter*3 right ui.enter strike")
    assert (play.game.pack, len(play.board.find("sword"))) == (["sword"], 1)


def test_the_door_stays_shut_without_the_key():
    play = armed()
    play.game.rooms.move_hero((68, 28))
    play.run("right")
    assert ("It is locked" in str(play.frame()), len(play.board.find("door"))) == (True, 1)


def test_a_room_stays_as_it_was_left():
    play = armed()
    play.game.rooms.move_hero((78, 7))
    play.run(".*30")
    play.board.destroy(play.game.rooms.find("monster")[0])
    play.run("left")
    left = [(monster.x, monster.y, monster.shape) for monster in play.game.rooms.find("monster", (1, 0))]
    play.run(".*100 right")
    assert [(monster.x, monster.y, monster.shape) for monster in play.game.rooms.find("monster")] == left
    assert len(left) == 3


def test_one_who_stands_among_the_bats_dies():
    play = armed()
    play.game.rooms.move_hero((36, 30))
    play.run(".*600")
    assert (play.board.outcome, play.game.hearts) == ("loss", 0)


def test_it_is_short():
    assert len(QUEST.read_text(encoding="utf-8").splitlines()) < 170
