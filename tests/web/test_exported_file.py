"""A game in a file, with a module beside it: text, clicks, copies, crashes and storage."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tabs import PHONE

pytestmark = pytest.mark.ci

GAME = Path(__file__).with_name("games") / "notebook.py"
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def site(export):
    return export("notebook", GAME)


@pytest.fixture(scope="module")
def tab(visit, site):
    return visit(site).play()


@pytest.fixture
def notebook(tab):
    tab.page.evaluate("localStorage.clear()")
    return tab.start_again()


def finish(tab, text):
    tab.page.keyboard.type(text)
    tab.press("F2")
    tab.reaches("ended")


def test_text_clicks_and_held_keys_reach_the_game_and_verify(notebook, age):
    notebook.page.keyboard.type("Quiz? pp")
    notebook.press("Backspace")
    notebook.compose("^")
    notebook.page.keyboard.insert_text("ê")
    notebook.page.context.grant_permissions(["clipboard-write"])
    notebook.page.evaluate("navigator.clipboard.writeText(' pasted')")
    notebook.press("Control+v", "Control+x")
    notebook.shows(r"text=Quiz? p\xea pasted;")
    notebook.page.mouse.click(*notebook.cell(1, 1))
    notebook.page.mouse.click(*notebook.cell(0, 0))  # the border
    notebook.page.mouse.click(*notebook.cell(78, 20), button="right")
    notebook.shows("others=cut dig(0, 0) flag(77, 19);")
    notebook.page.keyboard.down("ArrowLeft")
    notebook.page.keyboard.down("Home")
    notebook.shows("held=left+lift;")
    notebook.page.keyboard.up("ArrowLeft")
    notebook.shows("held=lift;")
    notebook.page.keyboard.up("Home")
    assert age("replay", notebook.recording(), "--verify", "--game", GAME).startswith("Verified")


def test_a_game_that_holds_a_set_is_forked_and_undone_from_snapshots(notebook):
    notebook.press("F3")
    notebook.shows("others=same:True drawn:5 doubts:[];")


def test_a_crash_is_explained_as_text_with_its_recording_and_a_new_game_follows(notebook):
    notebook.shows("last=<img src=x onerror=alert(1)></script>;")
    notebook.press("a", "F1")
    expect(notebook.reaches("ended").panel).to_contain_text("ValueError: <b>out of ink</b>")
    assert notebook.page.locator("img, b").count() == 0
    recording = json.loads(notebook.download("Download the recording").read_text())
    assert recording["crashed"]
    assert recording["actions"].endswith("crash")
    notebook.play().press("b")
    notebook.shows("text=b;")


def test_what_format_1_stored_opens_whole_and_another_games_is_left_alone(notebook):
    stored = json.loads((STORED / "browser-format-1.json").read_text())
    others = {"age:/notebook/:other:memory": "x", "age:/other/:notebook:memory": "x"}
    notebook.press("Escape", "q")
    notebook.page.evaluate("stored => void Object.assign(localStorage, stored)", stored | others)
    notebook.start_again().shows("last=Zoe;")
    notebook.press("Escape", "q")
    notebook.choose("Resume")
    notebook.reaches("paused").press("Enter")
    notebook.shows("text=half;")
    finish(notebook, "")
    notebook.tells("Rank 1 of 2")
    assert others.items() <= notebook.page.evaluate("({...localStorage})").items()


def test_damaged_storage_is_set_aside_with_a_message(notebook):
    notebook.page.evaluate("localStorage['age:/notebook/:notebook:scores'] = '{'")
    finish(notebook, "a")
    expect(notebook.toast).to_contain_text("scores could not be read")
    assert notebook.stored()["scores.unreadable-1"] == "{"


def plays_on_and_says_so_once(tab):
    tab.press("x")
    tab.shows("text=x;")
    tab.press("Backspace")
    tab.shows("text=;")
    tab.press("Escape")  # a pause saves
    expect(tab.toast).to_contain_text("the game could not be saved")
    tab.press("Escape")
    finish(tab.reaches("playing"), "abc")
    expect(tab.toast).to_contain_text("storage is off or full, so your score and your progress could not be saved")
    tab.toast.evaluate("toast => { toast.textContent = '' }")
    tab.button("play again").press("Enter")
    tab.reaches("playing").shows("last=abc;")
    finish(tab, "a")
    tab.tells("Rank 2 of 2")
    assert tab.toast.text_content() == ""


def test_with_storage_refused_it_plays_on_and_says_so_once(visit, site):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    tab = visit(site, PHONE, prepare=lambda page: page.add_init_script(refuse)).play()
    tab.touch(1, tab.pad("left"))
    tab.touch(2, tab.pad("lift"))
    tab.shows("held=left+lift;")
    tab.lift(1)
    tab.lift(2)
    plays_on_and_says_so_once(tab)
    tab.page.close()


def test_with_storage_full_it_plays_on_and_says_so_once(notebook):
    """It is the module's last test, since the page keeps what it could not store."""
    notebook.page.evaluate(
        """() => {
            localStorage.clear();
            for (let size = 2 ** 23; size >= 1; size /= 2) try { localStorage[size] = "x".repeat(size) } catch {}
        }"""
    )
    plays_on_and_says_so_once(notebook)
