"""Two players' held keys, clicks and text in real terminals. Keys are named by their places on a US keyboard."""

import json
from pathlib import Path

import pytest

NOTEPAD = Path(__file__).parents[1] / "terminal/notepad.py"
PONG = Path(__file__).parents[2] / "examples/pong.py"

in_both = pytest.mark.parametrize("terminal", ["kitty", "xterm"])


def bat(game, column):
    """The row of the play area at which a bat starts."""
    return [line[column + 1] for line in game.text.splitlines()[1:21]].index("#")


def test_two_hold_their_keys_at_once_in_kitty(window, tmp_path):
    game = window("kitty", "play", PONG, "--record", tmp_path / "game.json")
    game.hold("w", "Down")
    game.until(lambda: (bat(game, 1), bat(game, 76)) == (0, 16))
    game.let_go("w")
    game.hold("s")
    game.until(lambda: bat(game, 1) == 16)
    game.tap("q")
    assert game.finish() == 0
    words = {word.partition("*")[0] for word in json.loads((tmp_path / "game.json").read_text())["actions"].split()}
    assert {".+up/.+down", ".+down/.+down"} <= words


def test_in_xterm_a_hold_is_guessed_and_two_are_told_to_tap(window):
    game = window("xterm", "play", PONG)
    game.hold("w")
    game.until("tap your keys")
    game.until(lambda: bat(game, 1) == 0)
    game.tap("Down")
    game.until(lambda: bat(game, 76) > 8)


@in_both
def test_a_click_lands_on_its_cell_in_a_centred_frame(window, terminal):
    game = window(terminal, "play", NOTEPAD, size=(90, 31))
    game.click(5 + 1 + 12, 3 + 1 + 5, size=(90, 31), button=1)
    game.click(5 + 1 + 70, 3 + 1 + 19, size=(90, 31), button=3)
    game.until("[dig(12, 5) flag(70, 19)]")


TYPING = {
    "de": (["shift q", "y", "space", "altgr q", "-", "=", "e", "`", "shift a", "capslock", ";", "p"], "Qz @ßéÂÖP"),
    "ru": (["shift z", "q", "space", "shift 7", "capslock", "p", "shift p"], "Яй ?Зз"),
}


@in_both
@pytest.mark.parametrize("layout", TYPING)
def test_text_is_as_it_was_typed(window, terminal, layout):
    strokes, text = TYPING[layout]
    game = window(terminal, "play", NOTEPAD, layout=layout)
    game.tap(*strokes, "shift Tab")
    game.until("[cut]")
    assert ascii(text) in game.text


@in_both
def test_a_held_letter_repeats_and_ctrl_is_not_text(window, terminal):
    game = window(terminal, "play", NOTEPAD)
    game.hold("a")
    game.until("'aaaa")
    game.let_go("a")
    game.tap("ctrl x")
    game.until("[cut]")
    assert "x" not in game.text.splitlines()[-2]
