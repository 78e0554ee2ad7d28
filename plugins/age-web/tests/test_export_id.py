"""`age export --id`. What a page does with the id is tested in a browser."""

import pytest
from hosts import DUEL, age


@pytest.mark.parametrize(
    ("out", "words", "advises"), [("a.zip", [], True), ("a.zip", ["--id", "mine"], False), ("site", [], False)]
)
def test_an_archive_with_no_id_is_advised_to_have_one(tmp_path, out, words, advises):
    done = age(tmp_path / "home", "export", DUEL, "--out", tmp_path / out, *words)

    assert (done.returncode, "--id" in done.stdout) == (0, advises)


@pytest.mark.parametrize("name", ["", " ", "a\nb"])
def test_an_id_that_is_no_name_is_refused(tmp_path, name):
    done = age(tmp_path / "home", "export", DUEL, "--out", tmp_path / "site", "--id", name)

    assert (done.returncode, "--id takes a name" in done.stderr, (tmp_path / "site").exists()) == (2, True, False)
