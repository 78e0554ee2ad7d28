"""Tetris, exported with the default runtime, whose makers' address is answered here from the npm package."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tabs import PHONE, SIDEWAYS

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def site(export):
    return export("games/of mine/tetris", "tetris", bundled=False).replace(" ", "%20")


@pytest.fixture(scope="module")
def makers(runtime):
    version = json.loads((runtime / "package.json").read_text())["version"]
    return f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"


@pytest.fixture(scope="module")
def tab(visit, site, makers, runtime):
    def answer(route):
        route.fulfill(
            path=runtime / route.request.url.removeprefix(makers), headers={"access-control-allow-origin": "*"}
        )

    return visit(f"{site}?seed=7", prepare=lambda page: page.context.route(f"{makers}*", answer)).play()


@pytest.fixture
def tetris(tab):
    return tab.start_again()


def score(tab):
    return int(re.search(r"SCORE +(\d+)", tab.text)[1])


def drop_pieces(tab, *keys):
    """Each after one of the keys. Five actions make a game worth saving over another."""
    for key in keys or ("ArrowLeft", "ArrowRight", "ArrowUp"):
        before = score(tab)
        tab.press(key, "Space")
        tab.stops_showing(re.compile(rf"SCORE +{before}\b"))


def read(path):
    return json.loads(path.read_text())


def test_the_start_panel_and_a_progress_bar_show_while_python_loads_and_a_failure_is_explained(visit, site, makers):
    held = []
    tab = visit(site, prepare=lambda page: page.route(f"{makers}*", lambda route: held.append(route)))
    expect(tab.panel.get_by_role("progressbar")).to_be_visible()
    assert (tab.state, score(tab)) == ("loading", 0)
    tab.choose("Play")
    tab.tells("as soon as it has loaded")
    tab.drop("{}")
    expect(tab.toast).to_contain_text("not ready")
    next(each for each in held if each.request.url.endswith("/pyodide.mjs")).abort()
    tab.reaches("ended")
    expect(tab.panel).to_contain_text(re.compile("could not be loaded.*pyodide.mjs.*Try again"))


def test_keys_play_the_addresss_seed_and_the_recording_verifies(tetris, age):
    drop_pieces(tetris)
    path = tetris.recording()
    assert read(path)["seed"] == 7
    assert " ".join(re.findall("[a-z]+", read(path)["actions"])) == "left drop right drop cw drop"
    assert age("replay", path, "--verify").startswith("Verified")


def test_a_held_key_repeats_until_focus_is_lost_which_pauses(tetris):
    tetris.page.keyboard.down("ArrowDown")
    tetris.shows(re.compile(r"SCORE +([4-9]|\d\d)"))
    tetris.lose_focus()
    tetris.reaches("paused").tells("Paused")
    tetris.choose("Go on")
    tetris.reaches("playing").shows("SCORE")
    before = score(tetris)
    tetris.page.wait_for_timeout(400)
    tetris.page.keyboard.up("ArrowDown")
    assert score(tetris) == before


def test_the_game_keeps_time_when_the_display_does_not(tetris):
    drop_pieces(tetris)
    tetris.press("p")
    paused = json.loads(tetris.reaches("paused").stored()["save"])
    tetris.page.evaluate("window.paint = requestAnimationFrame; void (window.requestAnimationFrame = () => 0)")
    tetris.press("p")
    tetris.saves(lambda save: save["ticks"] > paused["ticks"] + 10)
    tetris.press("p")
    tetris.page.evaluate("void (window.requestAnimationFrame = paint)")


def test_ticks_that_fall_due_while_the_browser_is_busy_are_made_up_unless_it_stalls(tetris):
    tetris.press("p")
    ticks = [read(tetris.recording())["ticks"]]
    for milliseconds in (90, 200):
        tetris.page.evaluate(
            """delay => {
                const pause = () => dispatchEvent(new KeyboardEvent("keydown", {key: "p"}));
                const real = performance.now();
                performance.now = () => real;
                pause();
                performance.now = () => real + delay;
                pause();
                delete performance.now;
            }""",
            milliseconds,
        )
        ticks.append(read(tetris.recording())["ticks"])
        tetris.page.wait_for_timeout(milliseconds)  # so that the clock does not go back
    assert ticks == [ticks[0], ticks[0] + 5, ticks[0] + 5]


def test_a_game_that_is_wound_back_goes_on_and_verifies(tetris, age):
    drop_pieces(tetris)
    tetris.press("p", "r", "Home")
    tetris.shows(re.compile(r"REWIND.*SCORE +0\b", re.DOTALL))
    tetris.press("Enter")
    drop_pieces(tetris.reaches("playing"), "z")
    path = tetris.recording()
    assert read(path)["actions"].count("drop") == 1
    assert age("replay", path, "--verify").startswith("Verified")


def test_a_dropped_recording_is_replayed_with_seeking_while_the_game_waits(tetris):
    drop_pieces(tetris, "z")
    before, recording = score(tetris), read(STORED / "recordings" / "tetris-1.json")
    ticks = recording["ticks"]
    tetris.drop(recording)
    tetris.shows("REPLAY")
    for keys, caption in [
        (["Space", "5"], f"PAUSED  tick {ticks // 2}/"),
        (["End"], f"END  tick {ticks}/"),
        ([","], f"PAUSED  tick {ticks - 1}/"),
        (["Home", "ArrowRight"], "PAUSED  tick 300/"),
    ]:
        tetris.press(*keys)
        tetris.shows(caption)
    tetris.press("q")
    tetris.tells("p resume")
    tetris.press("p")
    assert score(tetris.reaches("playing")) == before


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("<html>", "JSON"),
        ("[" * 100_000, "not a recording"),
        ({"format": 99}, "newer"),
        ({"game": "<b>pig</b>"}, "<b>pig</b>"),
        ({"mods": ["move piece=os.system"]}, "os.system"),
        ({"checksums": {"0": "00000000"}}, "tick 0"),
        ({"seed": 12345}, "differs"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_recording_is_refused_and_the_game_goes_on(tetris, change, complaint):
    tetris.drop(change if isinstance(change, str) else read(STORED / "recordings" / "tetris-1.json") | change)
    expect(tetris.toast).to_contain_text(complaint)
    tetris.tells("p resume")
    tetris.press("p")
    drop_pieces(tetris.reaches("playing"), "z")


def test_a_reload_offers_to_resume_and_two_tabs_share_their_scores(tetris, visit, site, age):
    drop_pieces(tetris)
    before = score(tetris)
    tetris.page.reload()
    tetris.reaches("waiting")
    other = visit(f"{site}?seed=x", beside=tetris).reaches("waiting")
    tetris.press("Enter")  # Resume has the focus
    tetris.reaches("paused").press("p")
    assert score(tetris.reaches("playing")) == before
    drop_pieces(tetris, "z")
    assert age("replay", tetris.recording(), "--verify").startswith("Verified")

    other.play()
    expect(other.toast).to_contain_text("not a whole number")
    tetris.press("p")
    for tab, rivals in [(other, 1), (tetris, 2)]:
        while tab.state != "ended":
            tab.press("Space")
        tab.tells(f" of {rivals}")
    assert "save" not in tetris.stored()
    other.page.close()


def test_the_page_only_fetches_its_own_files_and_the_runtime(tetris, site, makers):
    drop_pieces(tetris)
    assert {request.method for request in tetris.requests} == {"GET"}
    addresses = {request.url for request in tetris.requests if not request.is_navigation_request()}
    assert {each for each in addresses if not each.startswith((site, makers, "blob:")) or "?" in each} == set()
    assert any(each.startswith(makers) for each in addresses)
    assert tetris.page.context.cookies() == []


def repeats(recording, *wanted):
    """Whether each of these pairs of a seat and an action is in more than one tick."""
    ticks = [re.findall(r"[a-z]+|\.", word) for word in recording["actions"].split()]
    return all(sum(taken in enumerate(actions) for actions in ticks) > 1 for taken in wanted)


def test_two_players_hold_keys_on_one_keyboard_or_buttons_on_one_phone(visit, export, age):
    tab = visit(export("versus", "tetris", "-o", "mode=versus"), {**PHONE, "viewport": SIDEWAYS}).play()
    tab.stops_showing(re.compile("READY|GO!"))
    tab.key("down", "ы", "KeyS")  # on a Russian layout
    tab.key("down", "ArrowRight", "ArrowRight")
    tab.saves(lambda save: repeats(save, (0, "left"), (1, "right")))
    tab.key("up", "ы", "KeyS")
    tab.key("up", "ArrowRight", "ArrowRight")
    tab.touch(1, tab.pad("right", side="left"))
    tab.touch(2, tab.pad("left", side="right"))
    tab.saves(lambda save: repeats(save, (0, "right"), (1, "left")))
    assert age("replay", tab.recording(), "--verify").startswith("Verified")
