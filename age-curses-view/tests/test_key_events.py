"""From a terminal's bytes to what the core is told. The sequences are as kitty sends them."""

import string

import pytest

from age_core import KeyEvent
from age_curses_view.decoder import Decoder
from age_curses_view.held_keys import HeldKeys
from age_curses_view.places import LayoutGuess, place_of


def events(text, keys=None):
    if keys is None:
        keys = HeldKeys()
        keys.releases_come = True
    return [event for key in Decoder().feed(text.encode(), now=0) if (event := keys.translate(key))]


def test_a_press_is_held_only_once_releases_are_known_to_come():
    heard = events("\x1b[D\x1b[1;1:3D\x1b[D\x1b[1;1:2D\x1b[1;1:3D", HeldKeys())
    assert heard == ["left", KeyEvent("press", "left"), KeyEvent("release", "left")]


STROKES = {
    "Shift let go first": ("\x1b[44:60;2:1u\x1b[44;1:3u", "<", ""),
    "German ?": ("\x1b[223:63:45;2u\x1b[223::45;1:3u", "?", "_"),
    "German z": ("\x1b[122::121u\x1b[122::121;1:3u", "z", "y"),
    "AltGr let go first": ("\x1b[57453u\x1b[64::113u\x1b[57453;1:3u\x1b[113;1:3u", "@", ""),
    "AltGr pressed meanwhile": ("\x1b[101u\x1b[57453u\x1b[8364::101;1:2u\x1b[8364::101;1:3u", "e", ""),
    "after AltGr": ("\x1b[57453u\x1b[57453;1:3u\x1b[59::113u\x1b[59::113;1:3u", ";", "q"),
    "after a dead key": ("\x1b[940::97u\x1b[945::97;1:3u", "ά", "a"),
    "French 1": ("\x1b[38:49:49;2u\x1b[38::49;1:3u", "1", "!"),
    "Russian ?": ("\x1b[55:63;2u\x1b[55;1:3u", "?", "&"),
    "Russian with Shift": ("\x1b[1078:1046:59;2u\x1b[1078::59;1:3u", "ж", ":"),
    "Russian with both locks": ("\x1b[1081::113;193u\x1b[1081::113;193:3u", "й", "q"),
    "Russian with no place told": ("\x1b[1081u\x1b[1081;1:3u", "й", "q"),
    "layout changed meanwhile": ("\x1b[1092::97u\x1b[97;1:3u", "ф", "a"),
    "Ctrl pressed meanwhile": ("\x1b[97u\x1b[97;5:3u", "a", ""),
    "keypad 4, then Shift": ("\x1b[57403;129u\x1b[57417;130:3u", "4", ""),
    "keypad 5, then Shift": ("\x1b[57404;129u\x1b[1;130:3E", "5", ""),
    "keypad Home, then Num Lock": ("\x1b[57423u\x1b[57406;129:3u", "home", ""),
    "only repeats": ("\x1b[97;1:2u\x1b[97;1:2u\x1b[97;1:3u", "a", ""),
}


@pytest.mark.parametrize("stroke", STROKES)
def test_a_stroke_is_one_press_and_one_release_of_the_same_key_and_place(stroke):
    text, key, place = STROKES[stroke]
    assert events(text) == [KeyEvent("press", key, place), KeyEvent("release", key, place)]


def test_a_character_has_a_place_only_if_one_layout_gives_it():
    assert events("ЙЖπάé;", HeldKeys()) == [
        *(KeyEvent("typed", key, place) for key, place in ["йq", "ж:", "πp", "άa"]),
        "é",
        ";",
    ]


@pytest.mark.parametrize(("first", "last", "missing"), [(0x430, 0x44F, set()), (0x3B1, 0x3C9, {"q"})])
def test_an_alphabet_reaches_every_letter(first, last, missing):
    assert set(string.ascii_lowercase) - {place_of(chr(code)) for code in range(first, last + 1)} == missing


@pytest.mark.parametrize(
    ("environment", "typed", "place"),
    [
        ({}, [], ""),
        ({}, ["π", "left", "1"], "q"),
        ({}, ["π", "a"], ""),
        ({}, ["й"], "$"),
        ({"LANG": "el_GR.UTF-8"}, [], "q"),
        ({"LANG": "el_GR.UTF-8"}, ["a"], ""),
        ({"LANG": "el_GR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, [], ""),
    ],
)
def test_a_semicolon_is_placed_by_the_last_letter_or_else_the_language(environment, typed, place):
    layout = LayoutGuess(environment)
    for key in typed:
        layout.hear(key)
    assert layout.place_of(";") == place


def providing(*features):
    keys = HeldKeys()
    keys.features = frozenset(features)
    return keys


@pytest.mark.parametrize(
    ("sent", "chord", "otherwise"),
    [
        ("H", "shift+h", ["h"]),
        ("!", "!", ["!"]),
        ("\x18", "ctrl+x", []),
        ("\x08", "backspace", ["backspace"]),
        ("\x1b[Z", "shift+tab", ["tab"]),
        ("\x1b[1;5D", "ctrl+left", ["left"]),
        ("\x1bOd", "ctrl+left", ["left"]),
        ("\x1bO2P", "shift+f1", ["f1"]),
        ("\x1b[3$", "shift+delete", ["delete"]),
        ("\x1b[27;5;13~", "ctrl+enter", []),
        ("\x1b[104;65u", "h", ["h"]),
        ("\x1b[1095::120;5u", "ctrl+x", []),
    ],
)
def test_shift_and_ctrl_are_named_only_if_they_are_asked_for(sent, chord, otherwise):
    assert (events(sent, providing("modifiers")), events(sent, providing())) == ([chord], otherwise)


def test_a_release_has_the_key_of_its_press_though_shift_was_let_go_first():
    keys = providing("modifiers")
    keys.releases_come = True
    assert events("\x1b[104:72;2u\x1b[104;1:3u", keys) == [KeyEvent("press", "shift+h"), KeyEvent("release", "shift+h")]


@pytest.mark.parametrize(
    ("sent", "text"),
    [
        ("aÉİ", "aÉİ"),
        ("\x1b[97;65u\x1b[98:66;66u\x1b[99:67;2u", "AbC"),
        ("\x1b[101:69;2;202u\x1b[194:65:97;2u\x1b[233::101;u", "ÊÂé"),
        ("\x1b[0;;26085:26412u", "日本"),
        ("\x1b[97;1:1;97u\x1b[97;1:2;97u\x1b[97:65;2:2;65u\x1b[97;1:3u", "aaA"),
    ],
    ids=["plain", "Caps Lock with no text told", "dead key", "input method", "held"],
)
def test_text_comes_as_it_was_typed(sent, text):
    heard = [KeyEvent("typed", each) if isinstance(each, str) else each for each in events(sent, providing("text"))]
    assert "".join(each.text or each.key for each in heard if each.kind != "release") == text
