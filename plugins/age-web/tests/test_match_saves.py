"""A hosted match has a save of its own."""

import pytest
from hosts import DUEL, age, starter

from age_core import saved_game


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    yield from starter(tmp_path)


def play_a_match(start):
    host = start()
    left, right = host.start_match()
    for count in (1, 2, 3):
        for player, side in ((left, "left"), (right, "right")):
            player.type("s")
            player.until(f"{side} {count}")
    assert "--resume" in host.stop()


def test_a_match_and_a_solo_game_are_kept_apart(start, tmp_path):
    play_a_match(start)
    assert saved_game(str(DUEL)) is None  # which is what a launcher lists
    assert "no saved game" in age(tmp_path, "play", DUEL, "--resume").stderr

    (match,) = tmp_path.glob("saves/*")
    solo = match.rename(match.with_name(match.name.replace(".match", "")))
    before = solo.read_bytes()
    assert "no saved match" in age(tmp_path, "host", DUEL, "--resume").stderr
    play_a_match(start)
    start("--resume").start_match()[0].until("left 3 right 3")
    assert solo.read_bytes() == before
