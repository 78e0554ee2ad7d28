"""Pig in a real terminal, in both views."""

import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("view", ["curses", "text"])
def test_two_computers_play_to_the_end_and_the_program_stops(age, view):
    game = age("play", "pig", "--view", view, "--tick", "0.002", "-o", "players=computer,optimal")
    assert game.finish() == 0
    game.assert_restored()
    assert b"(winner)" in game.output.rpartition(b"\x1b[?1049l")[2]
    assert b"play again" not in game.output
    assert (b"\x1b" in game.output) == (view == "curses")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("view", ["curses", "text"])
def test_waiting_for_a_person_it_never_wakes(age, view):
    game = age("play", "pig", "--view", view)
    game.until("random")

    def switches():
        return [line for line in Path(f"/proc/{game.process.pid}/status").read_text().splitlines() if "ctxt" in line]

    def sleeps_for_a_second():
        before = switches()
        game.watch(1)
        return switches() == before

    game.until(sleeps_for_a_second)
    assert game.process.poll() is None


HASTY = """
from age_core import Game

class Hasty(Game):
    tick, pace, waiting = None, 0, False

    def setup(self, board): ...

    def status(self):
        return ["thinking"]
"""


def test_a_computer_with_no_pace_can_be_left_and_watched(age, tmp_path):
    path, recording = tmp_path / "hasty.py", tmp_path / "r.json"
    path.write_text(HASTY)
    for words in (("play", path, "--record", recording), ("replay", recording, "--game", path)):
        game = age(*words)
        game.until("thinking")
        game.watch(0.1)
        game.send("q")
        assert game.finish() == 0
