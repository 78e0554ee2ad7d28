"""Keys on any layout, held keys, and keys that come at a bad moment."""

import pytest

from age_core import AgeError, Control, Game, KeyEvent, Playthrough, Registry


class Listener(Game):
    tick = 0.02
    controls = {
        "left": Control("a", repeats=True, opposes="right"),
        "right": Control("d", repeats=True),
        "up": Control("w", repeats=True),
        "drop": Control("enter", once=True, buffered=False),
        "minus": Control("-"),
        "end": Control("e"),
    }

    def setup(self, board):
        self.heard, self.board = [], board
        board.every(1, lambda: board.action and self.heard.append(board.action))
        board.on_action("end", lambda event: board.lose())


@pytest.fixture
def game(play):
    return play(Listener)


def heard(game):
    return game.wait(0.1).session.playthrough.game.heard


@pytest.mark.parametrize("gap", [0.02, 0.033, 0.083])
def test_a_held_key_acts_twice_at_most_if_its_control_says_once(game, gap):
    game.type("enter").wait(0.5)
    for stroke in range(40):
        game.type("enter").wait(0.2 if stroke == 20 else gap)
    assert heard(game) == ["drop"] * 2


def test_a_press_that_comes_again_with_no_release_is_a_repeat(game):
    for _ in range(9):
        game.type(KeyEvent("press", "enter")).wait(0.2)
    assert heard(game.type(KeyEvent("release", "enter"), KeyEvent("press", "enter"))) == ["drop"] * 2


def test_quick_taps_all_count(game):
    for _ in range(9):
        game.type("enter").wait(0.12)
    assert heard(game) == ["drop"] * 9


@pytest.mark.parametrize(("first", "second"), ["ad", "da"])
def test_of_two_held_keys_that_are_opposed_the_later_wins_until_it_is_let_go(game, first, second):
    earlier, later = ({"a": "left", "d": "right"}[key] for key in (first, second))
    heard(game.type(KeyEvent("press", first)).wait(0.5)).clear()
    assert set(heard(game.type(KeyEvent("press", second)).wait(0.8))) == {later}
    heard(game).clear()
    assert set(heard(game.type(KeyEvent("release", second)))) == {earlier}


@pytest.mark.parametrize(
    ("control", "message"),
    [
        (lambda: Control("a", opposes="rihgt"), "opposes an unknown action 'rihgt'. Did you mean 'right'"),
        (lambda: Control("a", opposes="left"), "opposes an unknown action 'left'"),
        (lambda: Control("a", once=True, repeats=True), "both once and repeats"),
    ],
)
def test_a_control_that_makes_no_sense_is_refused(control, message):
    with pytest.raises(AgeError, match=message):
        Playthrough(
            type("Odd", (Listener,), {"controls": {**Listener.controls, "left": control()}}), registry=Registry()
        )


def test_presses_wait_while_the_board_accepts_no_input_but_scripts_do_not(game):
    playthrough = game.session.playthrough
    playthrough.board.accepts_input = False
    assert heard(game.type("w", "enter", "a").wait(1)) == []
    playthrough.step("right")
    playthrough.board.accepts_input = True
    assert heard(game) == ["right", "up", "left"]


def test_presses_can_wait_through_a_computers_turn(play):
    class Turns(Listener):
        tick = None

        @property
        def waiting(self):
            self.board.accepts_input = self.board.ticks % 3 == 0
            return self.board.accepts_input

    assert heard(play(Turns).type("a", "w", "enter", "d").wait(9)) == ["left", "up", "right"]


@pytest.mark.parametrize(
    ("key", "place", "actions", "mode"),
    [
        ("\N{CYRILLIC SMALL LETTER EF}", "a", ["left"], "playing"),
        ("\N{GREEK SMALL LETTER PI}", "p", [], "paused"),
        ("?", "-", [], "help"),  # German
        ("-", "a", ["minus"], "playing"),  # its own character comes first
        ("z", "w", [], "playing"),  # French: a Latin letter is itself
        ("\N{LATIN SMALL LETTER SHARP S}", "-", [], "playing"),
        (";", "d", ["right"], "playing"),
    ],
)
@pytest.mark.parametrize("kind", ["typed", "press"])
def test_a_key_means_its_character_or_else_its_place(game, kind, key, place, actions, mode):
    game.type(KeyEvent(kind, key, place), KeyEvent("release", key, place)).wait(1)
    assert (heard(game), game.session.mode) == (actions, mode)


def test_the_end_screen_outlasts_a_hammered_enter_that_is_one_of_the_games_keys(game):
    game.type("e")
    for _ in range(30):
        assert game.wait(0.15).type("enter").session.mode == "ended"
    assert game.wait(1.1).type("enter").session.mode == "playing"
