"""The menu in a real terminal, with our own games."""

MANY = """
from age_core import Game, hookimpl

class Bomb(Game):
    tick = 0.01

    def setup(self, board):
        board.after(2, lambda: 1 / 0)

@hookimpl
def age_games():
    return {f"aa{number:03}": Bomb for number in range(100)}
"""


def click(menu, words):
    menu.until(words)
    row = next(number for number, line in enumerate(menu.lines) if words in line)
    place = f"{menu.lines[row].index(words) + 1};{row + 1}"
    menu.send(f"\x1b[<0;{place}M\x1b[<0;{place}m")


def test_versus_tetris_is_chosen_by_mouse_saved_and_resumed_and_ctrl_c_leaves(age):
    menu = age("play")
    click(menu, "Tetris")
    click(menu, "Versus the computer")
    menu.until("COMPUTER")
    menu.send(" ")
    menu.watch(0.3)
    menu.send("q")
    menu.until("A saved game is waiting.")
    menu.until("The game is saved")
    menu.send("\r")
    click(menu, "Resume")
    menu.until("PAUSED")
    menu.send("\x03")
    assert menu.finish() == 130
    menu.assert_restored()


def test_pigs_result_is_shown_and_its_score_is_listed(age):
    menu = age("menu")
    click(menu, "Pig")
    click(menu, "Options")
    click(menu, "Goal")
    menu.until("Give a whole number")
    menu.send("\x7f\x7f")
    menu.until("1_")
    click(menu, "enter ok")
    click(menu, "Start")
    menu.until("r roll")
    menu.send("r")
    menu.until(lambda: "turn total" in menu.text and "turn total 0" not in menu.text)
    menu.send("h")
    menu.until(lambda: "enter ok" in menu.text and "Player 1" in menu.text)
    menu.send("\r")
    menu.until("human,human to 1")
    click(menu, "esc back")
    assert menu.finish() == 0
    menu.assert_restored()


def test_a_hundred_games_are_paged_by_mouse_and_a_crash_is_explained(age, tmp_path):
    (tmp_path / "many.py").write_text(MANY)
    (info := tmp_path / "many-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: many\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[age]\nmany = many\n")
    menu = age("menu", env={"PYTHONPATH": str(tmp_path), "LC_ALL": "C.UTF-8"})
    click(menu, "▼")
    click(menu, "Aa012")
    click(menu, "New game")
    menu.until("Aa012 has crashed")
    menu.until("ZeroDivisionError")
    menu.send("\r")
    menu.until("> Aa012")
    menu.send("q")
    assert menu.finish() == 0
    menu.assert_restored()
