"""Files that AGE 0.2.0 wrote of a game that it undid wrongly. They open with every input, and say why they differ."""

import dataclasses
from pathlib import Path

import pytest
from tests.test_stored_data import age

from age_core import AgeError, Recording, ReplaySession, Session

FOLDER = Path(__file__).with_name("stored") / "wrong-undo-0.2"
GAME = FOLDER / "duel.py"


def stored(name):
    return Recording.decode((FOLDER / name).read_bytes())


def test_verify_says_why_it_differs():
    said = age("replay", str(FOLDER / "duel.json"), "--verify", "--game", str(GAME))
    assert said.startswith("Played 15 ticks, but tick 10 differs")
    assert "AGE 0.2.0 made it, and could undo wrongly; its first undo is at tick 3" in said


def test_it_can_be_watched_to_the_end():
    session = ReplaySession(stored("duel.json"), GAME)
    session.feed("end", 0)
    while session.mode != "ended":
        session.advance(0)
    assert "damage 130" in str(session.frame())
    assert "undid a move wrongly" in str(session.frame())


def test_the_save_goes_on_by_the_right_rules_and_then_verifies():
    session = Session(GAME, resume=stored("save.json"))
    assert "damage 50" in str(session.frame())
    assert "undid a move wrongly" in str(session.frame())
    assert "could undo wrongly" in session.warnings[0]
    assert session.recording().actions == "strike*2 undo strike*4"
    assert Session(GAME, resume=session.recording()).warnings == []


def test_a_later_age_has_no_such_excuse():
    with pytest.raises(AgeError, match="tick 7 differs"):
        Session(GAME, resume=dataclasses.replace(stored("save.json"), versions={"age-core": "0.3.0"}))
