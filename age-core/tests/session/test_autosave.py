"""The save, and its practice mark, follow every change to the game in play."""

import pytest

from age_core import Control, Game


class Sum(Game):
    tick = None
    controls = {"one": Control("a"), "ten": Control("t")}

    def setup(self, board):
        self.score = 0
        board.on_action("one", lambda event: setattr(self, "score", self.score + 1))
        board.on_action("ten", lambda event: setattr(self, "score", self.score + 10))

    def status(self):
        return [f"sum {self.score}."]


class Undoable(Sum):
    controls = {**Sum.controls, "undo": Control("u", undoes=True)}


class Timed(Sum):
    tick = 1


SHARED = {"presses": 0}


class Hidden(Timed):
    """It hides when paused, and has state that a look back changes."""

    def setup(self, board):
        board.hides_when_paused, SHARED["presses"] = True, 0
        board.on_action("one", lambda event: SHARED.update(presses=SHARED["presses"] + 1))

    def status(self):
        return [f"sum {SHARED['presses']}."]


def press(driver, keys):
    for key in keys:
        driver.type(key).wait(1)
    return driver


@pytest.mark.parametrize("game", [Sum, Timed])
@pytest.mark.parametrize("leaving", ["", "q"], ids=["killed", "quit"])
@pytest.mark.parametrize("is_resumed", [False, True])
def test_going_on_from_the_start_replaces_the_save(play, shelf, game, leaving, is_resumed):
    driver = press(play(game), "aaaaa").type("p")
    if is_resumed:
        driver = play(game, resume=shelf.load())
    driver.type("r", "home", "enter", *leaving)
    assert (shelf.load().ticks, shelf.load().practice) == (0, True)
    assert "sum 0." in play(game, resume=shelf.load()).type("p").screen


@pytest.mark.parametrize("game", [Sum, Timed])
def test_other_play_to_the_same_tick_is_saved(play, shelf, game):
    driver = press(play(game), "aaa").type("p")
    for key, actions in [("t", "one*2 ten"), ("a", "one*3")]:
        press(driver.type("r", ",", "enter"), key).type("p")
        assert (shelf.load().actions, shelf.load().practice) == (actions, True)


def test_undoing_to_the_start_is_saved(play, shelf):
    assert "sum 0." in press(play(Undoable), "atuu").screen
    assert "sum 0." in play(Undoable, resume=shelf.load()).type("p").screen


@pytest.mark.parametrize("keys", [[], ["?"], ["escape"], ["end", "enter"]])
def test_a_look_back_at_a_hidden_board_marks_the_save_at_once(play, shelf, keys):
    driver = press(play(Hidden), "aaa").type("p", "r")
    assert not shelf.load().practice
    driver.type(",", *keys)
    assert (shelf.load().ticks, shelf.load().practice) == (3, True)
    assert "sum 3." in play(Hidden, resume=shelf.load()).type("p").screen


def test_a_game_that_has_not_changed_is_not_saved_again(play, shelf):
    press(play(Timed), "aaa").type("p", "p", "p", "r", "home", "escape")
    play(Timed, resume=shelf.load()).type("p", "p")
    assert shelf.saves == 1
