"""A short run in Firefox, of an export and of a guest's page."""

import shutil
from pathlib import Path

import pytest
from conftest import lacking
from firefox import started
from test_hosted_games import serve  # noqa: F401

pytestmark = pytest.mark.ci

TALLY = Path(__file__).with_name("games") / "tally.py"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("firefox on PATH")
    with started(program, tmp_path_factory.mktemp("profile")) as firefox:
        yield firefox


def test_an_export_is_played_saved_resumed_and_finished(firefox, export):
    firefox.go(export("fox", TALLY))
    firefox.reaches("waiting")
    firefox.press("Enter")  # Play has the focus.
    firefox.reaches("playing")
    firefox.press("a", "b", "q")
    firefox.shows("2 moves made", "#panel")
    firefox.press("Enter")
    firefox.shows("Paused", "#panel")
    firefox.press("Enter")
    firefox.shows("pressed=ab;")
    firefox.press("e")
    firefox.shows("Rank 1 of 1", "#panel")


def test_a_guest_plays(firefox, serve):  # noqa: F811
    firefox.go(serve("host", TALLY)[1])
    firefox.reaches("playing")
    firefox.press("b", "a")
    firefox.shows("pressed=ba;")
