"""What an exported page keeps: through other tabs, a full storage, a reload, and a site that moves."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.ci

GAMES = Path(__file__).with_name("games")
STORED = Path(__file__).parents[1] / "stored"
FILL = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) try { localStorage[size] = "x".repeat(size) } catch {}
}"""
FREE = "() => { for (let size = 2 ** 23; size >= 1; size /= 2) localStorage.removeItem(size) }"


@pytest.fixture(scope="module")
def site(export):
    return export("tally", GAMES / "tally.py")


@pytest.fixture
def browser(visit, static_host):
    """`browser(file)` gives a tab at the host, with nothing stored but what that file of tests/stored has."""
    tabs = []

    def browser(file=None):
        tabs.append(tab := visit(static_host[1]))
        stored = json.loads((STORED / file).read_text()) if file else {}
        tab.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        return tab

    yield browser
    for tab in tabs:
        tab.page.context.close()


def go(tab, address, state):
    tab.page.goto(f"{address}?play")
    return tab.reaches(state)


def resume(tab, label="Resume"):
    tab.choose(label)
    tab.reaches("paused").choose("Go on")
    return tab.reaches("playing")


def keys(tab):
    return sorted(tab.page.evaluate("Object.keys(localStorage)"))


def read(path):
    return json.loads(path.read_text())


def test_a_stale_tab_replaces_nothing_and_its_own_game_can_still_be_had(browser, visit, site):
    busy = go(browser(), site, "playing")
    busy.press("a")
    busy.shows("pressed=a;")
    stale = resume(visit(site, beside=busy).reaches("waiting"))
    busy.press(*"aaa")
    stale.page.wait_for_function("localStorage['age:/tally/:tally:save'].includes('a*4')")
    stale.press("a")
    expect(stale.toast).to_contain_text("Another tab has played on")
    stale.press("b", "q")
    expect(stale.panel).to_contain_text("kept beside it")
    stale.page.close()

    busy.page.wait_for_function("'age:/tally/:tally:save.spare-1' in localStorage")
    resume(go(busy, site, "waiting")).shows("pressed=aaaa;")
    busy.press("q")
    resume(busy, "Other saved game").shows("pressed=aab;")


def test_a_full_storage_is_told_and_the_file_offered_and_all_is_written_once_there_is_room(browser, site, age):
    tab = go(browser(), site, "playing")
    tab.page.evaluate(FILL)
    tab.press("b", "e")
    expect(tab.toast).to_contain_text("your score and your progress could not be saved")
    tab.reaches("ended").press("Enter")
    tab.reaches("playing").press("a", "b", "q")
    expect(tab.panel).to_contain_text("The game is not saved")
    path = tab.download("Download the recording")
    assert read(path)["actions"] == "a b"
    assert age("replay", path, "--verify", "--game", GAMES / "tally.py").startswith("Verified")
    resume(tab).press("a", "q")
    expect(tab.panel).to_contain_text("The game is not saved")

    tab.page.evaluate(FREE)
    expect(tab.panel).to_contain_text("The game is saved")
    resume(go(tab, site, "waiting")).shows("pressed=aba; last=b;")
    tab.press("e")
    tab.tells("Rank 1 of 2")


def test_the_finished_games_recording_can_be_had_after_a_reload(browser, site):
    tab = go(browser(), site, "playing")
    tab.press("a", "e")
    go(tab.reaches("ended"), site, "playing")
    assert read(tab.recording())["actions"] == "a end"
    tab.choose("Go on")
    tab.reaches("playing").press("b")
    assert read(tab.recording())["actions"] == "b"
    tab.choose("Recording")
    assert read(tab.download("Download the last finished game"))["actions"] == "a end"


def test_a_released_game_that_was_alone_keeps_all_beside_another_and_then_under_an_id(browser, export):
    tab = browser("browser-0.2.json")
    released = tab.page.evaluate("({...localStorage})")
    resume(go(tab, export("alone", "sokoban", "tetris") + "sokoban/", "waiting")).shows("Bend  Boxes 0/1  Moves 1")
    go(tab, export("alone", "sokoban", "tetris", "--id", "ann's: games") + "sokoban/", "waiting")
    resume(go(tab, export("upload/2", "sokoban", "--id", "ann's: games"), "waiting")).shows("Bend  Boxes 0/1  Moves 1")

    stored = tab.page.evaluate("({...localStorage})")
    assert stored["age:id=ann's%3A%20games:sokoban:memory"] == released["age:/alone/:sokoban:memory"]
    assert keys(tab) == sorted(key.replace("/alone/", "id=ann's%3A%20games") for key in released)


@pytest.mark.parametrize(("games", "page"), [(["tetris", "sokoban"], "tetris/"), (["tetris"], "")], ids=["two", "one"])
def test_a_released_game_that_was_one_of_two_keeps_its_save_and_scores(browser, export, games, page):
    tab = resume(go(browser("browser-0.2.json"), export("arcade", *games) + page, "waiting"))
    assert read(tab.recording())["actions"].startswith(".*2 left .*5 drop .*5 right")
    assert [key for key in keys(tab) if "tetris" in key] == ["age:/arcade/:tetris:save", "age:/arcade/:tetris:scores"]
    tab.choose("Go on")
    while tab.state != "ended":
        tab.press("Space")
    tab.tells(" of 2")


def test_an_id_that_has_data_of_its_own_takes_over_a_folders_too(browser, export):
    tab = go(browser("browser-format-1.json"), export("upload/1", GAMES / "notebook.py", "--id", "notes"), "playing")
    tab.press("x", "F2")
    tab.reaches("ended").button("play again").press("Enter")
    tab.reaches("playing").press("y")
    tab.shows("text=y;")

    resume(go(tab, export("notebook", GAMES / "notebook.py", "--id", "notes"), "waiting")).shows("text=y;")
    tab.press("Escape", "q")
    resume(tab, "Other saved game").shows("text=half;")
    tab.press("F2")
    tab.tells("Rank 1 of 3")


def test_a_site_in_the_folder_that_a_game_would_have_among_several_keeps_its_own_data(browser, export):
    outer, inner = export("outer", GAMES / "tally.py"), export("outer/tally", GAMES / "tally.py")
    tab = go(browser(), inner, "playing")
    tab.press("a")
    tab.shows("pressed=a;")
    go(tab, outer, "playing")
    assert keys(tab) == ["age:/outer/tally/:tally:save"]


def test_a_reload_while_looking_back_in_tetris_keeps_the_game_as_practice(browser, export):
    site = export("look-back", "tetris")
    tab = go(browser(), site, "playing")
    tab.press("Space")
    tab.stops_showing(re.compile(r"SCORE +0\b"))
    tab.press("p")
    before = json.loads(tab.reaches("paused").stored()["save"])
    tab.press("r", "Home")
    tab.shows("REWIND")
    go(tab, site, "waiting")
    assert json.loads(tab.stored()["save"]) == before | {"practice": True}
    resume(tab)
    while tab.state != "ended":
        tab.press("Space")
    tab.tells("Practice: not ranked")


def test_a_page_that_is_hidden_saves_at_once(browser, export):
    tab = go(browser(), export("hidden", GAMES / "notebook.py"), "playing")
    tab.press("x")
    tab.shows("text=x;")
    saved = tab.page.evaluate(
        """() => {
            localStorage.clear();
            Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"));
            return localStorage["age:/hidden/:notebook:save"];
        }"""
    )
    assert 'type="x"' in json.loads(saved)["actions"]
