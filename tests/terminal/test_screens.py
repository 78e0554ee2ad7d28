"""What a player sees."""

import signal

import pytest


def test_tetris_is_played_to_a_cleared_line_and_to_its_end(age, tmp_path):
    field = tmp_path / "field.txt"
    field.write_text("###....###\n#########.\n")
    game = age("play", "tetris", "--seed", "1", "-o", "queue=I", "-o", f"field={field}")
    game.until(lambda: "NEXT" in game.text.upper() and "HOLD" in game.text.upper())
    game.send(" ")
    game.until(lambda: "SINGLE" in game.text.upper())
    game.until(lambda: game.send(" ") or game.watch(0.3) or "GAME OVER" in game.text)
    assert "play again" in game.text
    game.send("\r")
    game.until(lambda: "GAME OVER" not in game.text)
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


def test_the_game_is_in_colour_and_status_lines_stay_text(walker):
    game = walker()
    assert game.screen.buffer[9][40][:2] == ("@", "brown")
    assert game.lines[24] == "end of status ?[31m"


def test_a_larger_window_has_the_game_in_its_middle(walker):
    game = walker(size=(100, 35))
    assert game.lines[5] == " " * 10 + "+" + "-" * 78 + "+"


def test_a_paused_game_writes_nothing_and_goes_on_afterwards(walker):
    game = walker()
    game.send("p")
    game.until("q quit")
    game.watch(0.1)
    written, status = len(game.output), game.lines[22]
    game.watch(0.3)
    assert len(game.output) == written
    game.send("p")
    game.until(lambda: "PAUSED" not in game.text and game.lines[22] != status)


def test_help_is_made_from_the_controls(walker):
    game = walker()
    game.send("?")
    game.until("any key")
    assert "left, a  left" in game.text
    assert "e  give up" in game.text
    game.send("x")
    game.until(lambda: "give up" not in game.text)


@pytest.mark.parametrize("answers", ["plain", "kitty"])
@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x03", 130), ("!", 1), (signal.SIGTERM, -signal.SIGTERM), (signal.SIGQUIT, -signal.SIGQUIT)],
)
def test_the_terminal_comes_back(walker, ending, status, answers):
    game = walker(answers=answers)
    game.watch(0.1)
    game.send(ending) if isinstance(ending, str) else game.process.send_signal(ending)
    assert game.finish() == status
    game.assert_restored()
    assert b"Traceback" not in game.output


def test_a_crash_is_told_after_the_screen_is_given_back(walker):
    game = walker()
    game.send("!")
    game.finish()
    message = game.output.rpartition(b"\x1b[?1049l")[2]
    assert b"ZeroDivisionError" in message
    assert b"walker.py line" in message
