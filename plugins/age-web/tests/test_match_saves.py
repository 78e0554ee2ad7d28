"""A hosted match has a save of its own, and is resumed with its link and its seats."""

import json
import stat
import sys
import time

import pytest
from hosts import DUEL, age, starter

from age_core import saved_game


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    yield from starter(tmp_path)


def play_a_match(start):
    host = start()
    left, right = [each.reaches("playing") for each in (host.join(name="Ann"), host.join(name="Bob"))]
    for count in (1, 2, 3):
        for player, side in ((left, "left"), (right, "right")):
            player.type("s")
            player.until(f"{side} {count}")
    assert "--resume" in host.stop()
    return host, left.picture.ticket, right.picture.ticket


def test_a_match_and_a_solo_game_are_kept_apart(start, tmp_path):
    play_a_match(start)
    assert saved_game(str(DUEL)) is None  # which is what a launcher lists
    assert "no saved game" in age(tmp_path, "play", DUEL, "--resume").stderr

    (match,) = tmp_path.glob("saves/*")
    solo = match.rename(match.with_name(match.name.replace(".match", "")))
    before = solo.read_bytes()
    assert "no saved match" in age(tmp_path, "host", DUEL, "--resume").stderr
    _, *tickets = play_a_match(start)
    host = start("--resume")
    left, _ = (host.join(ticket=each) for each in tickets)
    left.reaches("playing").until("left 3 right 3")
    assert solo.read_bytes() == before


def holders_of(word, home):
    return [each for each in home.rglob("*") if each.is_file() and word.encode() in each.read_bytes()]


def test_a_resumed_match_has_its_link_and_each_has_their_seat_and_name_until_it_ends(start, tmp_path):
    first, anns, bobs = play_a_match(start)
    (file,) = holders_of(first.secret, tmp_path)
    assert holders_of(anns, tmp_path) == [file]
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600

    host = start("--resume")
    assert host.link == first.link
    stranger, bob, ann = host.join(name="Ann"), host.join(ticket=bobs), host.join(ticket=anns)
    assert [each.picture.who for each in (stranger, bob, ann)] == ["", "Bob", "Ann"]
    bob.reaches("playing").type("s")
    bob.until("left 3 right 4").type("s")
    ann.until("BOB WINS")
    assert holders_of(first.secret, tmp_path) == []
    host.stop()
    assert (ann.closing(), "play again" in ann.text, "BOB WINS" in ann.text) == (
        (1000, "the game is over"),
        False,
        True,
    )


def test_a_damaged_file_of_seats_costs_only_the_link_and_the_seats(start, tmp_path):
    first, *_ = play_a_match(start)
    (file,) = holders_of(first.secret, tmp_path)
    file.write_text(json.dumps({**json.loads(file.read_text()), "port": "many"}))
    host = start("--resume")
    assert host.secret != first.secret
    host.start_match()[0].until("left 3 right 3")


def test_a_host_in_a_browser_is_the_host_by_a_link_of_their_own_and_again_after_a_resume(start, tmp_path):
    desktop = {"BROWSER": f"{sys.executable} -c pass %s"}
    host = start("--view", "web", "--name", "Hal", env=desktop)
    own = next(line for line in host.process.stderr if host.link in line).strip().rpartition(".")[2]
    bob = host.join(name="Bob")
    hal = host.join(ticket=own).reaches("playing")
    assert (hal.picture.who, bob.picture.who) == ("Hal", "Bob")
    hal.type("s")
    hal.until("left 1 right 0")
    bob.connection.close()
    hal.until("enter go on without them")
    time.sleep(1)  # In this game `q` is text, and so is taken for a slip just after a move.
    hal.type("q")
    assert host.process.wait(20) == 0

    host = start("--resume", env=desktop)
    host.join(ticket=own).until("Left: Hal (you)").until("q quit")


def test_a_name_that_cannot_be_shown_is_refused_as_it_is_given(tmp_path):
    for words in (["host", DUEL], ["join", "http://127.0.0.1:9/#secret"]):
        done = age(tmp_path, *words, "--name", "\u592a\u90ce")
        assert (done.returncode, "one cell of the screen cannot hold" in done.stderr) == (2, True)
