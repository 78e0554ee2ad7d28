"""Battleship by touch: on one phone, behind the curtain; and hosted."""

from pathlib import Path

from ears import Ear, spy
from playwright.sync_api import expect
from tabs import PHONE
from test_hosted_games import serve  # noqa: F401 (a fixture)

BATTLESHIP = Path(__file__).resolve().parents[2] / "examples" / "battleship.py"
HULL = "/=="
WHISPERS = """
import age_sound
from age_core import Control, Game

class Whispers(Game):
    tick = None
    controls = {"whisper": Control("w")}

    def setup(self, board):
        board.keep_secrets()
        players = board.add_player("North"), board.add_player("South")
        board.on_action("whisper", lambda event: [board.cue(age_sound.noise(each / 10), to=each) for each in players])
"""


def tap(tab, label):
    expect(tab.root.locator(".pad").get_by_role("button", name=label, exact=True)).to_be_visible()
    tab.tap(tab.pad(label))


def test_on_one_phone_a_button_lifts_the_curtain_and_another_passes_the_phone_on(export, visit):
    phone = visit(f"{export('battleship', BATTLESHIP)}?play", PHONE).reaches("playing")
    phone.shows("Only Green may look")
    tap(phone, "ready")
    tap(phone, "ok")
    tap(phone, "place the rest")
    phone.shows("The fleets are being placed")
    phone.shows(HULL)
    tap(phone, "pass")
    phone.shows("Only Orange may look")
    phone.stops_showing(HULL)
    expect(phone.root.locator(".pad button")).to_have_count(1)
    tap(phone, "ready")
    phone.shows("Orange (you)")


def test_at_one_keyboard_a_private_sound_is_heard_only_by_its_player(export, visit, tmp_path):
    (game := tmp_path / "whispers.py").write_text(WHISPERS)
    tab = visit(f"{export('whispers', game)}?play", prepare=spy).reaches("playing")
    ear = Ear(tab)
    tab.press("Enter", "w")
    ear.until(sounds=[0.1])
    tab.press("Tab", "Enter", "w")
    ear.until(sounds=[0.1, 0.2])


def test_hosted_each_phone_has_its_own_fleet_and_a_watcher_has_none(serve, visit):  # noqa: F811
    _, link = serve("host", BATTLESHIP)
    green, orange, watcher = (visit(link, PHONE).reaches("waiting", "playing") for _ in range(3))
    tap(green.reaches("playing"), "ok")
    for phone in (green, orange):
        phone.shows("Place your ship")
        tap(phone, "place the rest")
    green.shows("Your turn")
    for tab in (orange, watcher):
        tab.shows("Green's turn")
    watcher.stops_showing(HULL)
    for phone, half in ((green, 0), (orange, 1)):
        assert {line.index(HULL) // 40 for line in phone.text.split("\n") if HULL in line} == {half}
