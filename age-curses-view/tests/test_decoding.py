import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from age_core import KeyEvent
from age_curses_view.decoder import Decoder
from age_curses_view.held_keys import HeldKeys
from age_curses_view.sequences import Key, Report


def decoded(*reads):
    decoder = Decoder()
    return [each for data in reads for each in decoder.feed(data, now=0)] + decoder.expire()


def names(*reads):
    return [each.name for each in decoded(*reads) if isinstance(each, Key) and each.name]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"aZ ?\r\t\x7f", ["a", "z", "space", "?", "enter", "tab", "backspace"]),
        (b"\x1b[A\x1bOA\x1b[1;2D", ["up", "up", "left"]),
        (b"\x1b[3~\x1b[15~\x1bOP", ["delete", "f5", "f1"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b[B", ["escape", "down"]),
        (b"\x1b[97u\x1b[97;65u\x1b[47:63;2u\x1b[99;5u", ["a", "a", "?", "ctrl+c"]),
        (b"\x1b[1092::97u", ["a"]),
    ],
)
def test_keys_are_named(data, keys):
    assert names(data) == keys


NOT_KEYS = [
    b"\xff\xfe\xc3\x28"[:3],
    "\N{SNOWMAN}".encode(),
    b"\x1b[<0;10;5M\x1b[<0;10;5m",
    b"\x1b[M qp",
    b"\x1b[I",
    b"\x1b[12;40R",
    b"\x1b[?62;4c",
    b"\x1bP1+r544e=787465726d\x1b\\",
    b"\x1b]11;rgb:ffff/ffff/ffff\x07",
    b"\x1b[200~quit, pause?\x1b[201~",
]


@pytest.mark.parametrize("data", NOT_KEYS)
def test_what_is_not_a_key_is_dropped_however_it_is_cut(data):
    for cut in range(1, len(data)):
        assert names(data[:cut], data[cut:] + b"x") == ["x"]


def test_of_an_unmarked_paste_only_the_last_key_is_kept():
    assert names(b"quip " * 800, b"quip " * 10, b"x") == ["x"]


def test_answers_are_understood():
    answers = b"\x1b[?15u\x1b[?2026;2$y\x1b]11;rgb:fd/f6/e3\x1b\\\x1b[?2026;0$y"
    assert decoded(answers) == [
        Report("keyboard flags", 15),
        Report("synchronized output"),
        Report("light background", 1),
    ]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.binary(max_size=6) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b]", b"\x1b[200~", b"9;", b"u"])))
def test_no_rubbish_outlasts_a_pause(rubbish):
    decoder = Decoder()
    for data in rubbish:
        decoder.feed(data, now=0)
    decoder.expire()
    assert decoder.feed(b"x", now=1) == [Key("x")]


def test_a_press_is_held_only_once_releases_are_known_to_come():
    keys = HeldKeys()
    events = [keys.translate(key) for key in decoded(b"\x1b[D\x1b[1;1:3D\x1b[D\x1b[1;1:2D\x1b[1;1:3D")]
    assert events == ["left", None, KeyEvent("press", "left"), None, KeyEvent("release", "left")]


def test_a_key_is_released_under_the_name_that_it_was_pressed_by():
    keys = HeldKeys()
    events = [keys.translate(key) for key in decoded(b"\x1b[44:60;2:1u\x1b[44;1:3u")]
    assert events == [KeyEvent("press", "<"), KeyEvent("release", "<")]
