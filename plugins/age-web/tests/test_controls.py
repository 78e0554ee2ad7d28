import pytest

from age_core import Control, Game, ReplaySession, Session
from age_web.controls import ControlsMessages, controls_message, replay_controls_message

CONTROLS = {
    "left": Control("a", "left"),
    "hard_drop": Control("space"),
    "dig": Control("click"),
    "end": Control("e"),
}


def session_of(prepare=lambda board: None, **attributes):
    def setup(self, board):
        board.on_action("end", lambda event: board.win())
        prepare(board)

    session = Session(type("Sample", (Game,), {"tick": None, "controls": CONTROLS, "setup": setup, **attributes}))
    session.advance(0)
    return session


def buttons(message):
    return [{each["key"]: each["label"] for each in pad["buttons"]} for pad in message["pads"]]


class Question:
    waiting = True

    def __init__(self, *keys):
        self.keys = keys

    def step(self, *_):
        pass

    def draw(self, screen):
        pass

    def prompt(self):
        return ""


def two_people(board):
    board.add_player("Ann", keys={"left": "z"})
    board.add_player("Bo", keys={"left": "m"})


def test_each_action_with_a_key_has_a_button_and_an_arrow_is_preferred():
    message = controls_message(session_of())
    assert buttons(message) == [{"left": "left", "space": "hard drop", "e": "end"}]
    assert message["hints"][:2] == [("a ←", "left"), ("space", "hard drop")]
    assert (message["state"], message["mouse"], message["text"]) == ("playing", True, False)


def test_two_people_on_one_keyboard_have_a_pad_and_a_hint_each():
    message = controls_message(session_of(two_people, tick=0.1))
    assert [(pad["player"], pad["name"]) for pad in message["pads"]] == [(1, "Ann"), (2, "Bo")]
    assert message["hints"] == [("z", "Ann"), ("m", "Bo")]


def test_a_player_with_a_keyboard_of_their_own_has_the_games_controls():
    message = controls_message(session_of(two_people, tick=0.1), player=2)
    assert buttons(message) == buttons(controls_message(session_of()))
    assert ("a ←", "left") in message["hints"]


def test_someone_with_no_keys_of_their_own_is_told_the_games():
    def people(board):
        board.add_player("Ann")
        board.add_player("Bo", keys={"left": "m"})

    assert {("a ←", "left"), ("m", "Bo")} <= set(controls_message(session_of(people, tick=0.1))["hints"])


@pytest.mark.parametrize(
    ("keys", "labels", "text"),
    [
        (("up", "enter", "1", "tab"), {"up": "up", "enter": "ok"}, False),
        (("text", "enter", "escape"), {"enter": "ok", "escape": "back"}, True),
        (("y", "n", "click"), {"y": "y", "n": "n"}, False),
        ((), {"left": "left", "space": "hard drop", "e": "end"}, False),
    ],
)
def test_a_dialog_can_be_answered_by_touch(keys, labels, text):
    message = controls_message(session_of(lambda board: board.open_dialog(Question(*keys))))
    assert (buttons(message), message["text"]) == ([labels], text)
    assert set(keys) <= set(message["keys"])


@pytest.mark.parametrize(
    ("key", "state", "label"), [("p", "paused", "go on"), ("?", "paused", "back"), ("e", "ended", "play again")]
)
def test_a_game_that_has_stopped_has_a_button_that_goes_on(key, state, label):
    session = session_of()
    session.feed(key, 1)
    message = controls_message(session)
    assert (message["state"], buttons(message)[0]["enter"]) == (state, label)
    session.feed("enter", 5)
    assert session.mode == "playing"


def test_a_game_that_is_played_once_does_not_offer_another():
    session = session_of(play_again=False)
    session.feed("e", 1)
    assert controls_message(session)["pads"] == []


def test_the_spare_key_for_pausing_is_taken_from_the_browser_only_if_the_game_needs_it():
    session = session_of(controls={**CONTROLS, "type": Control("text"), "cancel": Control("escape")})
    assert "ctrl+p" in session.notice
    assert "ctrl+p" in controls_message(session)["keys"]
    assert "ctrl+p" not in controls_message(session_of())["keys"]


def test_a_replays_buttons_are_its_keys():
    session = session_of()
    session.feed("a", 1)
    replay = ReplaySession(session.recording(), type(session.playthrough.game))
    keys = {label: key for key, label in buttons(replay_controls_message(replay))[0].items()}
    replay.feed(keys["pause"], 0)
    assert replay_controls_message(replay)["state"] == "paused"
    replay.feed(keys["leave"], 0)
    assert replay.closed


def secretly(board):
    two_people(board)
    board.keep_secrets()


def test_behind_the_curtain_one_pad_is_passed_from_hand_to_hand():
    session, messages = session_of(secretly), ControlsMessages()
    assert buttons(messages.now(session)) == [{"enter": "ready"}]
    session.feed("enter", 1)
    (pad,) = messages.now(session)["pads"]
    assert (pad["player"], pad["buttons"][-1]) == (None, {"key": "tab", "label": "pass"})
    session.feed("tab", 2)
    assert buttons(messages.now(session)) == [{"enter": "ready"}]


def test_nothing_of_a_dialog_is_in_the_controls_of_another_player():
    session = session_of(secretly)
    before = controls_message(session, 1)
    session = session_of(lambda board: (secretly(board), board.open_dialog(Question("7", "text"), player=2)))
    assert controls_message(session, 1) == before
    assert (buttons(own := controls_message(session, 2)), own["text"]) == ([{"7": "7"}], True)


def test_a_secret_dialog_puts_aside_only_the_panels_of_the_player_who_sees_it():
    def prepare(board):
        secretly(board)
        board.set_panels({"hand": (0, 0, 5, 5)})
        board.open_dialog(Question("7", "text"), player=2)

    session = session_of(prepare)
    assert [ControlsMessages(player).now(session)["layout"]["panels"] for player in (1, 2)] == [[[1, 1, 5, 5]], []]


def test_a_panel_that_has_a_players_name_is_the_chief_one_only_on_their_own_screen():
    def prepare(board):
        for name in ("Ann", "Bob"):
            board.add_player(name)
        board.set_panels({"Ann": (0, 0, 5, 5), "clock": (5, 0, 5, 5), "Bob": (10, 0, 5, 5)})

    session = session_of(prepare)
    layouts = [ControlsMessages(player).now(session)["layout"] for player in (None, 1, 2)]
    assert [[x for x, *_ in each["panels"]] for each in layouts] == [[1, 6, 11], [1, 6, 11], [11, 1, 6]]
    assert [each["together"] for each in layouts] == [True, False, False]
