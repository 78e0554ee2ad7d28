"""Keys in real terminals. A key is named here by what a US keyboard has in its place."""

import json
import re
import string
import time
from pathlib import Path

import pytest

TYPIST = Path(__file__).with_name("typist.py")
WALKER = Path(__file__).parents[1] / "terminal/walker.py"

in_both = pytest.mark.parametrize("terminal", ["kitty", "xterm"])

# What a game hears from each place: alone, with Shift and with AltGr. A space is a stroke that is not tried.
PLACES = "`1234567890-=qwertyuiop[]\\asdfghjkl;'<zxcvbnm,./"
LAYOUTS = {
    "us": (
        "`1234567890-= wertyuio []\\asdfghjkl;' zxcvbnm,./",
        '~!@#$%^&*()_+ w        {}|         :"        <> ',
        "",
    ),
    "de": (
        " 1234567890   wertzuio  +#asdfghjkl  <yxcvbnm,.-",
        " !\" $%&/()=             *'           >       ;:_",
        "       {[]}\\ @          ~            |",
    ),
    "fr": (
        " & \"'(- _  )=azertyuio  $* sdfghjklm <wxcvbn,;:!",
        " 1234567890 +                       %>       ./ ",
        "  ~#{[|`\\^@]}",
    ),
    "gr": (
        "`1234567890-=;wertyuio []\\asdfghjkl ' zxcvbnm,./",
        '~!@#$%^&*()_+:         {}|a         "        <> ',
        "",
    ),
    "ru": (
        "`1234567890-= wertyuio []\\asdfghjkl;'/zxcvbnm,..",
        '~!"#;%: *()_+ w        {}/         :"|       <>,',
        "",
    ),
}
# On a Russian keyboard, the places of these give other characters, which this game binds too.
HIDDEN = {"ru": "@$^&"}
HELP = {"us": "shift /", "de": "shift -", "fr": "shift m", "gr": "shift /", "ru": "shift 7"}
QUIT = {"us": "q", "de": "q", "fr": "a", "gr": "q", "ru": "q"}


def typed(game):
    count, last = re.search(r"heard (\d+):(.*)", game.text).groups()
    return int(count), last.split()


def expect(game, key, *strokes):
    """The strokes give the game that key, and no other."""
    before = typed(game)[0]
    game.tap(*strokes)
    game.until(lambda: typed(game)[0] > before)
    count, last = typed(game)
    assert (count - before, last[-1]) == (1, key), strokes


@in_both
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_character_that_a_game_can_bind(window, terminal, layout):
    game = window(terminal, "play", TYPIST, layout=layout)
    reached = set()
    for modifier, keys in zip(["", "shift", "altgr"], LAYOUTS[layout], strict=True):
        for place, key in zip(PLACES, keys, strict=False):
            if key != " ":
                expect(game, key, f"{modifier} {place}")
                reached.add(key)
    if layout == "de":  # dead keys
        expect(game, "^", "`", "space")
        expect(game, "`", "shift =", "space")
        reached.update("^`")
    if layout == "gr":
        expect(game, "a", ";", "a")
    expect(game, "d", "capslock", "numlock", "d")
    everything = set(string.ascii_lowercase + string.digits + string.punctuation)
    assert everything - reached == {*"qp?", *HIDDEN.get(layout, "")}


@in_both
@pytest.mark.parametrize("layout", LAYOUTS)
def test_help_pause_and_quit(window, terminal, layout):
    game = window(terminal, "play", "tetris", layout=layout)
    if layout == "de":
        game.tap("altgr q")  # an @, which must not quit
    game.tap(HELP[layout])
    game.until("turn clockwise")
    game.tap("d")
    game.until(lambda: "turn clockwise" not in game.text)
    game.tap("p")
    game.until("q quit")
    game.tap(QUIT[layout])
    assert game.finish() == 0


@in_both
@pytest.mark.parametrize("layout", LAYOUTS)
def test_quitting_a_window_that_is_too_small(window, terminal, layout):
    game = window(terminal, "play", "tetris", layout=layout, size=(50, 15))
    game.tap(QUIT[layout])
    assert game.finish() == 0


@pytest.mark.parametrize(("terminal", "layout"), [("kitty", "de"), ("kitty", "ru"), ("kitty", "gr"), ("xterm", "fr")])
def test_ctrl_c(window, terminal, layout):
    game = window(terminal, "play", TYPIST, layout=layout)
    expect(game, "d", "d")
    game.tap("ctrl c")
    assert game.finish() == 130


@pytest.mark.parametrize(
    ("terminal", "options"),
    [("kitty", []), ("xterm", []), ("xterm", ["-xrm", "*appkeypadDefault: true", "-xrm", "*appcursorDefault: true"])],
    ids=["kitty", "xterm", "xterm in application mode"],
)
def test_named_keys_and_the_keypad(window, terminal, options):
    game = window(terminal, "play", TYPIST, options=options)
    for name in [
        "Left",
        "Right",
        "Up",
        "Down",
        "space",
        "Tab",
        "Escape",
        "BackSpace",
        "Insert",
        "Delete",
        "Home",
        "End",
    ]:
        expect(game, name.lower(), name)
    for key, name in {"enter": "Return", "pageup": "Prior", "pagedown": "Next"}.items():
        expect(game, key, name)
    for number, code in enumerate([*range(67, 77), 95, 96], 1):
        expect(game, f"f{number}", str(code))
    moves = ["insert", "end", "down", "pagedown", "left", "right", "home", "up", "pageup", "delete"]
    for face, key in zip("012346789.", moves, strict=True):
        expect(game, key, f"kp{face}")
    for face in [*"/*-+", "enter"]:
        expect(game, face, f"kp{face}")
    game.tap("numlock")
    for face in [*"0123456789./*-+", "enter"]:
        expect(game, face, f"kp{face}")
    expect(game, "f3", "69")
    expect(game, "d", "alt q", "d")


def actions(recording):
    """The actions of a recording, one for each tick that had one."""
    words = (word.partition("*") for word in json.loads(recording.read_text())["actions"].split())
    return [action for action, _, count in words if action != "." for _ in range(int(count or 1))]


@pytest.mark.parametrize(("terminal", "most"), [("kitty", 1), ("xterm", 2)])
def test_holding_space_does_not_go_on_dropping(window, tmp_path, terminal, most):
    game = window(terminal, "play", "tetris", "--record", tmp_path / "game.json")
    game.hold("space")
    time.sleep(2)  # X repeats 25 times a second, after 0.66 seconds
    game.let_go("space")
    game.tap("q")
    assert game.finish() == 0
    assert 1 <= actions(tmp_path / "game.json").count("drop") <= most


def test_the_later_of_right_and_left_wins_in_kitty(window, tmp_path):
    game = window("kitty", "play", "tetris", "--record", tmp_path / "game.json")
    for change, key in [(game.hold, "Right"), (game.hold, "Left"), (game.let_go, "Left")]:
        change(key)
        time.sleep(1)
    game.tap("q")
    assert game.finish() == 0
    assert re.fullmatch("r{2,}l{2,}r{2,}", "".join(action[0] for action in actions(tmp_path / "game.json")))


def test_losing_focus_pauses_and_a_key_let_go_elsewhere_can_be_held_again_in_kitty(window):
    def count():
        return int(re.search(r"heard (\d+)", game.text)[1])

    game = window("kitty", "play", WALKER)
    game.hold("d")
    game.until(lambda: count() > 2)
    window("xterm", "play", TYPIST)
    game.until("q quit")
    game.let_go("d")
    game.focus()
    before = count()
    game.tap("p")
    game.until(lambda: "q quit" not in game.text)
    game.tap("w")
    game.until("up@")
    assert count() == before + 1
    game.hold("d")
    game.until(lambda: count() > before + 4)


def test_a_key_that_is_still_down_when_focus_comes_back_is_a_press_in_kitty(window):
    game = window("kitty", "play", TYPIST)
    game.hold("p")
    game.until("q quit")
    window("xterm", "play", TYPIST)
    game.focus()
    game.until(lambda: "q quit" not in game.text)
