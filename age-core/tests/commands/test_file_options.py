"""How a file that an option names is decoded, and that it can then be recorded."""

from dataclasses import dataclass

import pytest

from age_core import Game, Recording, Session, TextFile

XML = '<?xml version="1.0" encoding="{}"?>\n<a>{}</a>'


def run(age, content, *words):
    (age.folder / "note.txt").write_bytes(content)
    return age("run", "walk", "--json", "-o", "note=note.txt", *words)


def text_of(result):
    return result.json["state"]["options"]["note"]["text"]


@pytest.mark.parametrize(
    ("declared", "saved_as", "word"),
    [
        ("ISO-8859-1", "latin-1", "café"),
        ("windows-1251", "cp1251", "Ящик"),
        ("Shift_JIS", "shift_jis", "倉庫番"),
        ("UTF-16", "utf-16", "Ящик"),
        ("UTF-16", "utf-16-be", "Ящик"),
        ("UTF-16", "utf-16-be", "box"),
        ("UTF-16", "utf-16-le", "box"),
        ("ISO-8859-1", "utf-8-sig", "café"),
        ("ISO-8859-1", "utf-8", "café"),
        ("utf-16", "utf-8", "café"),
        ("klingon", "utf-8", "café"),
        ("ISO-8859-1", "cp1252", "“café” €"),
        ("latin1", "cp1252", "“café” €"),
    ],
)
def test_xml_is_read_as_unicode_or_else_as_its_declaration_says(age, declared, saved_as, word):
    result = run(age, XML.format(declared, word).encode(saved_as))
    assert (text_of(result), result.err) == (XML.format(declared, word), "")


@pytest.mark.parametrize("declared", ["klingon", "base64", "idna", "UTF-16"])
def test_a_declaration_that_cannot_be_true_is_refused(age, declared):
    result = run(age, XML.format(declared, "é").encode("cp1252"))
    result.assert_refused(2, "note.txt", f"declares the encoding {declared}")


@pytest.mark.parametrize("start", ["", "\ufeff", '<?xml version="1.0" encoding="UTF-8"?>'])
def test_one_bad_byte_gives_windows_1252_and_one_warning_with_its_line(age, start):
    result = run(age, f"{start}one\r\né".encode() + b"\xff")
    assert text_of(result).endswith("one\nÃ©ÿ")
    (warning,) = result.err.splitlines()
    assert warning.startswith("age: warning: line 2 of note.txt is not UTF-8")


def test_a_bad_byte_in_another_declared_encoding_is_replaced_with_a_warning(age):
    result = run(age, XML.format("windows-1251", "Ящик").encode("cp1251") + b"\x98")
    assert text_of(result).endswith("Ящик</a>\ufffd")
    assert "line 2 of note.txt is not windows-1251" in result.err


@pytest.mark.parametrize("letter", ["я", "😀"])
def test_a_large_file_is_recorded_whatever_its_letters(age, letter):
    assert run(age, letter.encode() * (8 * 2**20 // len(letter.encode())), "--record", "r.json").status == 0
    assert age("replay", "r.json", "--verify").out.startswith("Verified")


@pytest.mark.parametrize(("byte", "megabytes"), [(b"a", 15), (b"\n", 8), (b"\x01", 3)])
def test_a_file_that_could_not_be_saved_is_refused_at_the_start(age, byte, megabytes):
    run(age, byte * megabytes * 2**20).assert_refused(2, "note.txt", "saved game", "14 MB")


def test_a_recording_with_a_file_over_that_limit_still_opens(age):
    run(age, b"WORDS", "--record", "r.json")
    path = age.folder / "r.json"
    path.write_bytes(path.read_bytes().replace(b"WORDS", b"a" * 15 * 2**20))
    assert age("replay", "r.json", "--verify").out.startswith("Verified")


def test_text_that_is_not_unicode_is_recorded_too():
    """A file's name is such text if it has a byte that the system cannot decode."""

    @dataclass(frozen=True)
    class Options:
        note: TextFile | None = None

    class Reader(Game):
        options = Options()

        def setup(self, board):
            pass

    recording = Session(Reader, options={"note": TextFile("caf\udce9", "\\\udce9я")}).recording()
    assert Recording.decode(recording.encode()) == recording
