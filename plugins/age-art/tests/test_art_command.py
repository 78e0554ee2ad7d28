import contextlib
import os
import re
import subprocess
import sys

import pyte
import pytest
from art_files import header, layer, png_of, xp

AGE_ART = [sys.executable, "-m", "age_core", "art"]


@pytest.fixture(autouse=True)
def surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in {"AGE_HOME": str(tmp_path), "PYTHONIOENCODING": "utf-8", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    for name in ("NO_COLOR", "COLORTERM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "a.xp").write_bytes(xp(layer("░▒_", "abc", ink="ff5656", paper="0000ab"), layer("__!", "___")))


def piped(*words):
    return subprocess.run([*AGE_ART, *words], capture_output=True, encoding="utf-8", check=False)


def on_a_terminal(*words, columns=80):
    termios = pytest.importorskip("termios")
    import fcntl
    import struct

    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    with subprocess.Popen([*AGE_ART, *words], stdout=theirs, stderr=theirs):
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):
            while more := os.read(ours, 4096):
                output += more
    os.close(ours)
    return output.decode()


def test_a_pipe_gets_the_characters_alone(monkeypatch):
    assert piped("a.xp").stdout == "░▒!\nabc\n"
    assert piped("a.xp", "--layer", "2").stdout == "  !\n"
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert re.fullmatch("[ -~]{2}!\nabc\n", piped("a.xp").stdout)


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("COLORTERM", "truecolor", ("ff5656", "0000ab")),
        ("TERM", "xterm-256color", ("ff5f5f", "0000af")),
        ("TERM", "linux", ("brightred", "blue")),
        ("NO_COLOR", "1", ("default", "default")),
    ],
)
def test_a_terminal_gets_the_colours_that_it_has(monkeypatch, name, value, shown):
    monkeypatch.setenv(name, value)
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(on_a_terminal("a.xp"))
    assert screen.buffer[0][1][:3] == ("▒", *shown)
    assert screen.cursor.attrs == screen.default_char


def test_only_our_own_colours_reach_the_terminal(tmp_path):
    (tmp_path / "a.ans").write_bytes(b"a\x1b]52;c;aGk=\x07\x1b[6n\x1bc\x1b[?1049h\x9b\x07\x0e\x1b\x1b[31mb")
    assert re.sub(r"\x1b\[[\d;]*m", "", on_a_terminal("a.ans")) == "a¢•♫b\r\n"


def test_a_wide_picture_is_cut_and_not_wrapped():
    assert "c" not in (output := on_a_terminal("a.xp", columns=2)).split("It is")[0]
    assert "It is 3 columns wide, and only 2 fit" in output


def test_utf_8_that_was_not_announced_gets_a_hint(tmp_path):
    (tmp_path / "a.ans").write_bytes("█▀▄".encode())
    assert "add --encoding utf-8" in piped("a.ans").stderr
    told = piped("a.ans", "--encoding", "utf-8")
    assert (told.stdout, told.stderr) == ("█▀▄\n", "")


def test_a_bad_file_exits_with_2(tmp_path):
    (tmp_path / "a.png").write_bytes(png_of(header(50_000, 50_000), (b"IDAT", b"")))
    done = piped("a.png")
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot load a.png: it is too large" in done.stderr


@pytest.mark.parametrize(
    ("program", "unused"),
    [
        ("from age_core import Registry; Registry.discover().offers('command')", "age_art.loading age_art.canvas"),
        ("import age_art; age_art.big('A'); age_art.Canvas(1, 1)", "age_art.loading png gzip"),
        ("import age_art; age_art.load('a.xp')", "age_art.ansi png"),
    ],
)
def test_what_is_not_used_is_not_imported(program, unused):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    imported = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "age_art" in imported
    assert not imported & set(unused.split())
