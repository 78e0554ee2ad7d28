"""Four in a row against `search`, in an exported page and in a hosted match."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from tabs import PATIENCE, PHONE
from test_hosted_games import serve  # noqa: F401 (a fixture)

pytestmark = pytest.mark.ci

FOUR = Path(__file__).parents[2] / "examples/four.py"


def test_a_page_offers_each_strength_and_can_be_paused_and_left_while_the_rival_thinks(export, visit):
    tab = visit(export("four", FOUR)).play("Hard")
    tab.press("Space")
    tab.shows("Red is thinking")
    tab.press("p")
    tab.reaches("paused").press("q")
    tab.play("Easy").press("Space")
    expect(tab.screen).to_contain_text("><", timeout=PATIENCE)


def test_a_guest_gives_a_leavers_seat_to_a_bot_with_a_button(serve, visit):  # noqa: F811
    _, link = serve("host", FOUR, "-o", "effort=0")
    phone = visit(link, PHONE).reaches("waiting")
    leaver = visit(link).reaches("playing")
    leaver.page.close()
    button = phone.reaches("paused").button("seat a bot").first
    button.wait_for()
    phone.page.wait_for_timeout(1200)  # A pad that has just changed takes no notice of a thumb.
    button.tap()
    phone.reaches("playing").press("Space")
    expect(phone.screen).to_contain_text("><", timeout=PATIENCE)
