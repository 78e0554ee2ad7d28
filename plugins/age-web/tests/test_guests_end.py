"""The parts of `age join` that need no terminal."""

import json

import pytest

from age_core import Control, KeyEvent
from age_web.join.own_keys import OwnKeys
from age_web.join.picture import BadHost, Picture
from age_web.join.tickets import TicketFile

CONTROLS = {"type": "controls", "state": "playing", "text": False, "mouse": False}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    "message",
    [
        *(None, [], "frame", {}, {"type": "frame"}, {"type": "about"}),
        *({"type": "frame", "size": each, "runs": []} for each in ([243, 25], [80, 86], [0, 0], [80.0, 25], "ab")),
        *(
            {"type": "frame", "runs": [each]}
            for each in (
                *([25, 0, "x", None], [-1, 0, "x", None], [0, -1, "x", None], [0, 79, "xx", None], [0.5, 0, "x", None]),
                *([0, 0, ["\x1b[2J"], None], [0, 0, "x", "\x1b[2J"], [0, 0, "x", "red\n"], [0, 0, "x", ["red"]]),
            )
        ),
        *({"type": "delay", "ms": each} for each in ("\x1b", float("nan"), float("inf"))),
        {**CONTROLS, "state": "\x1b"},
        *(
            {**CONTROLS, "actions": each}
            for each in ([], {"a": []}, {"a": ["\x1b"]}, {"\x1b": ["a"]}, {"a": ["x"], "b": ["x"]}, {"a": ["x"] * 1001})
        ),
    ],
    ids=lambda message: ascii(message)[-50:],
)
def test_what_no_host_would_send_is_refused(message):
    picture = Picture()
    picture.hear('{"type": "frame", "size": [80, 25], "runs": []}')

    with pytest.raises(BadHost):
        picture.hear(json.dumps(message))


def test_two_guests_on_one_machine_each_get_their_own_ticket_back():
    first, second = TicketFile("secret", ""), TicketFile("secret", "")
    first.write("one")
    assert second.claim() == ""
    second.write("two")

    for lost, ticket in [(second, "two"), (first, "one")]:
        lost.close()
        assert TicketFile("another game", "").claim() == ""
        again = TicketFile("secret", "")
        assert again.claim() == ticket
        again.write("")
        again.close()
    assert TicketFile("secret", "").claim() == ""


@pytest.fixture
def keys(home):
    (home / "config.toml").write_text('[keys.walk]\nleft = ["h"]\ndig = ["x", "click"]\njump = ["rightclick"]\n')
    keys = OwnKeys()
    controls = {
        "left": Control("left", "a"),
        "dig": Control("click", "space"),
        "jump": Control("j"),
        "up": Control("w"),
    }
    keys.follow("walk", controls)
    return keys


@pytest.mark.parametrize(
    ("event", "sent"),
    [
        (KeyEvent("typed", "h"), KeyEvent("typed", "left")),
        (KeyEvent("typed", "H"), KeyEvent("typed", "left")),
        (KeyEvent("typed", "ж", place="h"), KeyEvent("typed", "left")),
        (KeyEvent("typed", "x"), KeyEvent("typed", "space")),
        (KeyEvent("typed", "rightclick", at=(1, 2)), KeyEvent("typed", "j")),
        (KeyEvent("typed", "left"), KeyEvent("typed")),
        (KeyEvent("typed", "a"), KeyEvent("typed", text="a")),
        *((each, each) for each in (KeyEvent("typed", "click", at=(1, 2)), KeyEvent("press", "w"), KeyEvent("quit"))),
    ],
)
def test_the_guests_settings_turn_their_keys_into_the_games(keys, event, sent):
    assert keys.for_host(event) == sent
    assert keys.features == {"mouse"}


def test_a_key_is_let_go_as_it_was_pressed(keys):
    keys.for_host(KeyEvent("press", "h"))
    keys.follow("walk", {})

    assert keys.for_host(KeyEvent("release", "h")) == KeyEvent("release", "left")
    assert keys.for_host(KeyEvent("press", "h")) == KeyEvent("press", "h")


def test_guests_who_share_a_machine_and_come_back_in_any_order_are_told_apart_by_name():
    for name in ("Ann", "Bob"):
        (file := TicketFile("secret", name)).write(f"{name}'s")
        file.close()
    files = [TicketFile("secret", name) for name in ("Bob", "")]
    assert [each.claim() for each in files] == ["Bob's", "Ann's"]
    for each in files:
        each.close()
