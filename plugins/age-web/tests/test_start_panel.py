"""What the driver gives the start panel and the page's own screens, with no browser."""

import base64
import json

import pytest
from test_browser_store import Storage

from age_core import Registry, UsageError
from age_web.browser.driver import Driver
from age_web.export.games import load_game
from age_web.export.offers import options_for

GAME = '''
from dataclasses import dataclass
from typing import Literal
from age_core import Control, Game, TextFile, option

@dataclass
class Options:
    size: Literal["small", "big"] = "small"
    lives: int = option(3, low=1, high=9)
    words: TextFile | None = None
    menu_presets = {"Big": {"size": "big"}, "Hard": {"lives": 1}}

class Race(Game):
    """Step, and stop."""
    tick, seed, score, play_again = None, 0, 0, False
    options = Options()
    controls = {"step_up": Control("s", label="climb"), "stop": Control("e")}

    def setup(self, board):
        board.set_panels({"top": (0, 0, 5, 2)})
        board.on_action("step_up", lambda event: (setattr(self, "score", self.score + 1), board.say("Up.")))
        board.on_action("stop", lambda event: board.win())

    def status(self):
        return [self.options.words.text if self.options.words else ""]
'''


class Page:
    def __init__(self, path, **fixed):
        self.storage, self.now = Storage(), 0
        self.setup = {"name": "race", **load_game(str(path), None, fixed, [], Registry()).setup}
        self.driver = Driver(json.dumps(self.setup), self.storage)

    def start(self, **options):
        news = json.loads(self.driver.start("", json.dumps(options)))
        return news if "error" in news else json.loads(self.driver.advance(self.now)) | {"first": news["messages"]}

    def press(self, keys):
        messages = []
        for key in keys:
            self.now += 2
            for kind in ("press", "release"):
                messages += json.loads(self.driver.feed(json.dumps({"kind": kind, "key": key}), self.now))["messages"]
        return messages


@pytest.fixture
def path(tmp_path):
    (tmp_path / "race.py").write_text(GAME)
    return tmp_path / "race.py"


def test_a_fixed_option_is_not_offered_nor_a_preset_that_would_change_it_and_it_cannot_be_given(path):
    page = Page(path, size="small")
    assert [each["name"] for each in page.setup["choices"]] == ["lives", "words"]
    assert page.setup["presets"] == [("Hard", {"lives": "1"})]
    assert page.start(size="big")["error"] == "the option size is fixed on this site"


def test_an_option_can_name_its_game():
    given = [("pig.goal", "5"), ("level", "2")]
    assert options_for("pig", ["pig", "maze"], given) == {"goal": "5", "level": "2"}
    assert options_for("maze", ["pig", "maze"], given) == {"level": "2"}
    with pytest.raises(UsageError, match="no game here is called pig"):
        options_for("maze", ["maze"], given)


def test_an_address_gives_its_sound_options_and_never_a_path(path):
    answer = json.loads(Page(path).driver.check(json.dumps([["size", "BIG"], ["lives", "0"], ["words", str(path)]])))
    assert answer == {
        "values": {"size": "big"},
        "refusals": [
            "lives must be a whole number from 1 to 9, not '0'",
            "the option words is a file, so choose it under Options",
        ],
    }


def test_a_save_says_what_it_holds_and_a_chosen_file_is_read_as_the_engine_reads_one(path):
    page = Page(path)
    page.start(size="big")
    page.press("ssq")
    assert json.loads(page.driver.saves()) == [{"name": "save", "details": "Big, 2 moves made"}]
    page.start(words={"name": "w.txt", "bytes": base64.b64encode("é\r\n".encode("utf-16")).decode()})
    assert json.loads(page.driver.recording())["options"]["words"] == {"name": "w.txt", "text": "é\n"}


def test_each_game_has_a_new_seed_and_each_of_the_ten_best_keeps_its_recording(path):
    page = Page(path)
    for steps in [2, 1, 2, *range(3, 11)]:
        page.start()
        page.press("s" * steps + "e")
    (table,) = json.loads(page.driver.scores())
    assert [row["result"] for row in table["rows"]] == [f"{points} points" for points in [*range(10, 1, -1), 2]]
    games = [json.loads(page.storage[row["recording"]]) for row in table["rows"]]
    assert [game["ticks"] - 1 for game in games] == [*range(10, 1, -1), 2]
    assert len({game["seed"] for game in games}) == sum(name.startswith("replay.") for name in page.storage) == 10


def test_the_page_is_given_panels_speech_and_the_words_of_a_stop_and_the_frame_has_no_box(path):
    page = Page(path)
    assert page.start()["first"][-1]["layout"]["panels"] == [[1, 1, 5, 2]]
    assert [line for each in page.press("ss") for line in each.get("said", ()) if line == "Up."] == ["Up."] * 2
    messages = page.press("?")
    (controls,) = [each for each in messages if each["type"] == "controls"]
    assert controls["sheet"]["uses"][0] == {"keys": ["s"], "typed": "s", "meaning": "climb"}
    assert not any(each.get("runs") for each in messages)
    assert [each["sheet"]["lines"] for each in page.press("xe") if "sheet" in each] == [["Score 2", "Rank 1 of 1"]]
    assert json.loads(page.driver.advance(page.now + 60))["showing"] == "game"
