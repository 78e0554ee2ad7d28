import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from age_curses_view.decoder import Decoder
from age_curses_view.sequences import Click, Key, Paste, Report


def decoded(*reads, keeps_pastes=False):
    decoder = Decoder()
    decoder.keeps_pastes = keeps_pastes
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
        (b"\x1b[57423u\x1b[57424u\x1b[57425u\x1b[57426u", ["home", "end", "insert", "delete"]),
        (b"\x1b[57399;129u\x1b[57408;129u\x1b[57416u\x1b[57414u\x1b[57422u", ["0", "9", ",", "enter", "pagedown"]),
        (b"".join(b"\x1bO%c" % each for each in b"pqrstuvwxyjklmnoXM "), [*"0123456789*+,-./=", "enter", "space"]),
        (b"\x1b[a\x1bOd\x1b[3$x\x1b[11^\x1b[7@\x1b[8~", ["up", "left", "delete", "x", "f1", "home", "end"]),
        (b"\x1b[[A\x1b[[E\x1b[1~\x1b[G", ["f1", "f5", "home"]),
        (b"\x1b[Z\x1bO2Q\x1bO1;2P\x1b[27;2;13~\x1b[27;5;99~", ["tab", "f2", "f1", "enter", "ctrl+c"]),
        (b"\x1b[R\x1b[1;1:3R\x1b[13~", ["f3", "f3", "f3"]),
        (b"\x1b[1089::99;5u\x1b[1089;5u\x1b[122::121;5u\x1b[92::45;5u", ["ctrl+c", "ctrl+c", "ctrl+z", "ctrl+\\"]),
        ("Éßİ\N{SNOWMAN}\N{GRINNING FACE}".encode(), ["é", "ß", "i", "\N{SNOWMAN}", "\N{GRINNING FACE}"]),
    ],
)
def test_keys_are_named(data, keys):
    for cut in range(len(data)):
        assert names(data[:cut], data[cut:]) == keys


NOT_KEYS = [
    b"\xff\xfe\xc3\x28"[:3],
    b"\xed\xa0\x80\xc0\xb1\xe0\x80\xb1\xf4\x90\x80\x80",
    "\N{RIGHT-TO-LEFT OVERRIDE}\x9b".encode(),
    "\x1bq\x1bй".encode(),
    b"\x1b[113;3u\x1b[113;5u\x1b[113;9u\x1b[1081::113;3u",
    b"\x1b[57358u\x1b[57360;129u\x1b[57441;2u\x1b[57453u\x1b[E\x1b[9999999u\x1b[55296u",
    b"\x1b[M \xd0\xb9",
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


@pytest.mark.parametrize("start", [b"\x1b]", b"\x1bP", b"\x1b_", b"\x1b^", b"\x1b[", b"\x1bO"])
def test_keys_do_not_prolong_an_unfinished_sequence(start):
    decoder = Decoder()
    decoder.feed(start, now=5)
    deadline = decoder.deadline
    assert decoder.feed(b"1", now=5.1) + decoder.feed(b"2", now=5.2) == []
    assert 5.2 < decoder.deadline == deadline < 5.5
    assert decoder.expire() + decoder.feed(b"3", now=deadline) == [Key("3")]


@pytest.mark.parametrize(("first", "then"), [(b"\x1b[", b"A\x1b["), (b"\x1b]", b"\x1b["), (b"\x1b[200~", b"more")])
def test_the_next_sequence_or_more_of_a_paste_has_a_new_deadline(first, then):
    decoder = Decoder()
    decoder.feed(first, now=0)
    deadline = decoder.deadline
    decoder.feed(then, now=0.2)
    assert decoder.deadline == pytest.approx(deadline + 0.2)


def test_only_presses_of_the_left_and_right_buttons_are_clicks():
    sgr = b"\x1b[<0;300;5M\x1b[<0;300;5m\x1b[<1;1;1M\x1b[<64;1;1M\x1b[<32;1;1M"
    assert decoded(sgr, b'\x1b[M"\xd0!\x1b[M#!!') == [Click("click", (299, 4)), Click("rightclick", (175, 0))]


def test_a_marked_paste_is_whole_however_it_is_cut():
    data = "\x1b[200~Я quit\x1b[A\r\x1b[201~x".encode()
    for cut in range(len(data)):
        assert decoded(data[:cut], data[cut:], keeps_pastes=True) == [Paste("Я quit\x1b[A\r"), Key("x")]


def test_a_flood_is_one_paste_with_no_command_in_it_or_at_its_end():
    heard = decoded(b"Ab c" * 60, b"\x1a\x1b[A\rq\x1b", keeps_pastes=True)
    assert heard == [Paste("Ab c" * 60 + "\nq")]


@pytest.mark.parametrize("start", [b"", b"\x1b[200~"])
def test_a_long_paste_is_cut_to_a_length_that_the_core_still_refuses(start):
    (paste,) = decoded(start, "\N{GRINNING FACE}".encode() * 5000, keeps_pastes=True)
    assert 1000 < len(paste.text) < 2000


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
