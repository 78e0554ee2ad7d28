from random import Random

import pyte
import pytest
from art_files import colours, picture, sauce

import age_art


def ansi(text):
    return text.replace("^", "\x1b[").encode("cp437")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("░▒\r\n▓\n█", ["░▒", "▓_", "█_"]),
        ("abcdefg", ["abcde", "fg___"]),
        ("abcde\r\nf", ["abcde", "_____", "f____"]),
        ("abcde^2Cf", ["abcde", "__f__"]),
        ("^=7labcdefg\r\nh", ["abcdg", "h____"]),
        ("a^Cb^99Cc", ["a_b_c"]),
        ("a\r\n^A^2Cb^2Bc^9Dd", ["a_b_", "____", "d__c"]),
        ("^2;3Ha^Hb^;2fc", ["bc_", "__a"]),
        ("a^sb\r\nc^ud", ["ad", "c_"]),
        ("a\x1b7b\x1b8c", ["ac"]),
        ("old\r\nold^2Jnew", ["new"]),
        ("abcd^2D^K\r\nabcd^2D^1K", ["ab__", "___d"]),
        ("ab\r\ncd^1;2H^J", ["a"]),
        ("ab\r\ncd\r\nef^2;1H^1J^Ag", ["g_", "_d", "ef"]),
        ("a^Eb^3Gc^Fd^3de", ["d__", "b_c", "_e_"]),
        ("a\tb", ["a___b"]),
        ("\x00\x01\x07\x08\x7f", [" ☺•◘⌂"]),
        ("a\x1ab", ["a"]),
        ("a\x1b]0;title\x07b\x1bP1$r\x1b\\c^6n^?1049h\x1b(Bd", ["abcd"]),
    ],
)
def test_the_cursor_moves_as_on_a_pc(load, text, rows):
    assert picture(load("art.ans", ansi(text), width=5)) == rows


@pytest.mark.parametrize(
    ("codes", "colour"),
    [
        ("", "#aaaaaa on #000000"),
        ("^33;44m", "#aa5500 on #0000aa"),
        ("^1m^1m^33m", "#ffff55 on #000000"),
        ("^31;1m^22m", "#aa0000 on #000000"),
        ("^1;31;42m^m", "#aaaaaa on #000000"),
        ("^31;42;39;49m", "#aaaaaa on #000000"),
        ("^5;41m", "#aaaaaa on #aa0000"),
        ("^?33h^5;41m", "#aaaaaa on #ff5555"),
        ("^1;7;31;44m", "#5555ff on #aa0000"),
        ("^8;42m", "#00aa00 on #00aa00"),
        ("^91;104m", "#ff5555 on #5555ff"),
        ("^38;5;208;48;5;232m", "#ff8700 on #080808"),
        ("^1;38;2;1;2;3;41m", "#010203 on #aa0000"),
        ("^38:2::1:2:3;48:2:4:5:6m", "#010203 on #040506"),
        ("^1;1;2;3t^0;4;5;6t", "#010203 on #040506"),
        ("^38;5;999m^48;2;1m", "#aaaaaa on #000000"),
    ],
)
def test_colours_are_those_of_a_pc(load, codes, colour):
    assert colours(load("art.ans", ansi(f"{codes}x"))) == [colour]


def test_it_wraps_at_80_unless_its_record_or_the_author_says_otherwise(load):
    text = b"x" * 200 + b"\x1a"
    assert [load("art.ans", text + end).width for end in (b"", sauce(0), sauce(132), sauce(40))] == [80, 80, 132, 40]
    assert load("art.ans", text + sauce(132), width=50).width == 50


def test_the_record_can_ask_for_bright_backgrounds(load):
    content = ansi("^5;44mx\x1a") + sauce(ice=True)
    assert colours(load("art.ans", content)) == ["#aaaaaa on #5555ff"]
    assert colours(load("art.ans", content, ice=False)) == ["#aaaaaa on #0000aa"]


@pytest.mark.parametrize("mark", [b"\x1a", b""])
@pytest.mark.parametrize("padding", [b"", b"\r\n", b"\x1a" * 30])
def test_the_record_and_its_comments_are_not_drawn(load, mark, padding):
    assert picture(load("art.ans", b"abc" + mark + sauce(2, comments=[b"hello"]) + padding)) == ["ab", "c_"]


def test_the_font_in_the_record_gives_the_encoding(load):
    fonts = (b"IBM VGA", b"IBM VGA50", b"IBM VGA 850", b"Amiga Topaz 2")
    assert [picture(load("art.ans", b"\xb8" + sauce(font=font)))[0] for font in fonts] == list("╕╕©\xb8")


def test_utf_8_is_read_when_the_author_or_a_byte_order_mark_says_so(load):
    text = "█⣿e\u0301\x1b[m\r\n▀\xa0▄\n!"
    assert picture(load("art.ans", text.encode(), encoding="utf-8", width=3)) == ["█⣿é", "▀ ▄", "!__"]
    assert picture(load("art.ans", text.encode("utf-8-sig"), width=3)) == ["█⣿é", "▀ ▄", "!__"]
    assert picture(load("art.ans", "█".encode())) == ["Γûê"]


@pytest.mark.parametrize("seed", range(20))
def test_random_art_is_what_a_terminal_emulator_shows_away_from_the_edges(load, seed):
    random = Random(seed)
    hues = dict(enumerate(["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]))
    vga = dict(
        zip(
            hues.values(), ["000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"], strict=True
        )
    )
    words = ["░▒▓", "ab", "\r\n", "^2A", "^B", "^3C", "^4D", "^5;9H", "^7G", "^K", "^1K", "^2K"]
    text = "^37;40m"
    for _ in range(60):
        word = random.choice(words)
        text += f"^40m{word}" if "K" in word else f"^3{random.randrange(8)};4{random.randrange(8)}m{word}"
    screen = pyte.Screen(400, 200)
    pyte.Stream(screen).feed(f"{text}z".replace("^", "\x1b["))
    expected = {
        (x, y, cell.data, f"#{vga[cell.fg]} on #{vga[cell.bg]}")
        for y, row in screen.buffer.items()
        for x, cell in row.items()
        if cell.data != " "
    }
    assert set(load("art.ans", ansi(f"{text}z"), width=400).cells) == expected


def test_a_file_is_looked_for_beside_its_caller_and_then_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    for name, text in {"game/hero.ans": "a", "hero.ans": "b", "rat.ans": "c"}.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    caller = {"__file__": str(tmp_path / "game/game.py"), "load": age_art.load}
    assert [eval(f"load('{name}.ans')", caller).cells[0][2] for name in ("hero", "rat")] == ["a", "c"]
