"""A site of several games, as a newcomer meets it: by touch, by gamepad, and by a keyboard with a screen reader."""

import json
import re
from pathlib import Path

import pytest
from conftest import ROOT, lacking
from playwright.sync_api import expect
from tabs import PHONE

UPRIGHT = {**PHONE, "viewport": {"width": 390, "height": 844}}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
WORDS = ROOT / "examples/words.py"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PACK = "; <b>Mine</b>\n#####\n#@$.#\n#####\n"


@pytest.fixture(scope="module")
def site(export):
    return export("all", "tetris", "sokoban", "pig", WORDS, "--include", WORDS.with_suffix(".txt"), "-o", "pig.goal=10")


@pytest.fixture(scope="module")
def phone(visit, site):
    tab = visit(site, UPRIGHT)
    assert faults(tab) == []
    tab.page.get_by_role("link", name="tetris").tap()
    return tab.reaches("waiting")


def faults(tab):
    """What axe-core finds against WCAG 2.2 AA."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(AXE.read_text(encoding="utf-8") if AXE.exists() else lacking("axe-core, from `npm ci`"))
    found = tab.page.evaluate("runOnly => axe.run({runOnly, resultTypes: ['violations']})", WCAG)["violations"]
    return [(each["id"], [node["html"][:90] for node in each["nodes"][:3]]) for each in found]


def tap(tab, *labels):
    for label in labels:
        tab.tap(tab.pad(label))


def said(tab):
    return tab.page.get_by_role("log")


def test_a_page_tells_of_its_game_and_leads_to_the_index_and_the_licences(phone, site):
    page = phone.page
    assert page.locator("[property='og:description']").get_attribute("content").startswith("Fit the falling pieces")
    for name, words in [("All games", "sokoban"), ("Licences", "age-game-tetris")]:
        address = page.get_by_role("link", name=name).evaluate("link => link.href")
        assert address.startswith(site)
        assert words in page.request.get(address).text()
    assert (phone.button("Pause").is_disabled(), phone.button("Help").is_disabled()) == (True, True)
    page.get_by_text("Options").tap()
    assert faults(phone) == []


def test_tetris_is_large_on_a_phone_and_stops_in_its_words(phone):
    phone.play()
    assert phone.page.locator("#glass").bounding_box()["width"] * 20 / 24 >= 200  # The well's walls take four columns.
    sizes = phone.page.locator(".pad button").evaluate_all("all => all.flatMap((b) => [b.offsetWidth, b.offsetHeight])")
    assert min(sizes) >= 44
    assert faults(phone) == []
    phone.choose("Help")
    phone.tells("turn backturn anticlockwise")
    assert not re.search("space|key|ccw", phone.panel.text_content())
    assert faults(phone) == []
    tap(phone, "back")
    phone.tells("Paused")
    tap(phone, "go on")
    phone.reaches("playing").page.set_viewport_size({"width": 844, "height": 390})
    phone.reaches("paused").tells("Tap “go on”")
    assert faults(phone) == []
    tap(phone, "quit")
    assert "save" not in phone.reaches("waiting").stored()  # It has only been looked at.


def test_a_save_is_described_and_kept_until_its_player_agrees_and_a_score_can_be_watched(phone):
    phone.start_again().press("q")
    phone.play("Sprint").press("Space")
    phone.stops_showing(re.compile(r"SCORE +0\b"))
    phone.press("q")
    phone.tells(re.compile(r"Sprint, 0:\d\d played"))
    phone.choose("Play")
    phone.tells("Replace the saved game?")
    phone.choose("Keep it")
    assert json.loads(phone.stored()["save"])["options"]["mode"] == "sprint"

    phone.play()
    while phone.state != "ended":
        phone.press("Space")
    phone.tells("Rank 1 of 1")
    assert faults(phone) == []
    phone.button("quit").press("Enter")
    phone.choose("Best scores")
    phone.tells("marathon")
    assert faults(phone) == []
    phone.choose("Watch")
    phone.shows("REPLAY")
    phone.press("q")
    phone.reaches("waiting")


def test_two_gamepads_are_two_players(phone):
    phone.start_again().press("q")
    phone.play("Versus a friend").stops_showing(re.compile("READY|GO!"))
    phone.plug_in_gamepads(2)
    phone.push(0, "left")
    phone.push(1, "A")
    phone.page.wait_for_timeout(150)  # A pause in the same tick would come before the drop.
    phone.push(1, "Start")
    phone.reaches("paused").tells("A go on")
    actions = json.loads(phone.recording().read_text())["actions"]
    assert re.findall(r"\S*[a-z]+", actions) in (["left", "./drop"], ["left/drop"])


def test_a_wrong_address_is_refused_and_a_pack_is_brought_and_solved_by_keys_alone(visit, site, tmp_path):
    tab = visit(f"{site}sokoban/?play&<b>=1&level=x&pack=/etc/passwd&utm_source=mail").reaches("waiting")
    tab.tells(re.compile("no option called <b>.*must be a whole number.*choose it under Options", re.DOTALL))
    assert "utm" not in tab.panel.text_content()
    Path(pack := tmp_path / "<i>.sok").write_text(PACK, encoding="utf-16")
    tab.page.get_by_label("pack").set_input_files(pack)
    tab.button("Play").press("Enter")
    tab.reaches("playing").shows("Level 1/1")
    tab.button("Pause").press("Enter")
    tab.reaches("paused").press("Enter")
    tab.reaches("playing").press("Space")
    assert (tab.state, faults(tab)) == ("playing", [])
    tab.page.locator(".pad").get_by_role("button", name="right").press("Enter")
    expect(said(tab)).to_contain_text("Solved in 1 move")
    tab.screen.press("q")
    tab.tells("pack <i>.sok")
    assert tab.page.locator("b, i").count() == 0
    tab.page.close()


def test_a_gamepad_leads_from_the_index_to_the_word_game_which_is_finished_by_ear(visit, site):
    tab = visit(site)
    tab.page.wait_for_load_state("networkidle")
    tab.plug_in_gamepads(1)
    tab.page.wait_for_function("looks > 1")
    for name in ("right", "up", "up"):
        tab.push(0, name)
    tab.page.evaluate("gamepads[0].buttons[0] = {pressed: true}")
    tab.reaches("waiting").press("Enter")
    expect(said(tab.reaches("playing"))).to_contain_text("Guess the word")
    tab.page.keyboard.type("zzzzz\n")
    expect(said(tab)).to_contain_text("-Z- -Z-")
    assert faults(tab) == []
    tab.page.keyboard.type("zzzzz\n" * 5)
    tab.reaches("ended").tells("The word was")
    tab.page.close()


def test_pig_has_new_dice_each_time_is_read_aloud_and_its_result_stays(visit, site):
    tab = visit(f"{site}pig/?play&mute&players=human,human").reaches("playing")
    assert "--seed" not in tab.text
    while tab.state != "ended":
        tab.press("r", "h")
    expect(said(tab)).to_contain_text(re.compile("roll or hold.*rolls"))
    tab.tells("wins")
    tab.page.wait_for_timeout(1700)
    assert (tab.state, faults(tab)) == ("ended", [])
    tab.choose("enter play again")
    tab.reaches("playing").press("r")
    seeds = [json.loads(text)["seed"] for text in (tab.stored()["finished"], tab.recording().read_text())]
    assert seeds[0] != seeds[1]
    tab.press("q")
    assert tab.page.get_by_label("goal").count() == 0
    tab.page.close()
