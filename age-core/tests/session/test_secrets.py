"""Each player has a screen of their own, and people have names."""

import dataclasses

import pytest

from age_core import (
    AgeError,
    Blueprint,
    Control,
    Game,
    KeyEvent,
    Playthrough,
    Recording,
    Registry,
    ReplaySession,
    Session,
    char,
    constant,
    label,
)
from age_core.local.driver import converse
from age_core.session.settings import parse_settings


class Ask:
    keys, waiting = ("enter",), True

    def __init__(self, board, word, then=None):
        self.board, self.word, self.then = board, word, then

    def step(self, given):
        if given.action:
            self.board.close_dialog(self)
            if self.then:
                self.board.open_dialog(Ask(self.board, self.then))

    def draw(self, screen):
        screen.text(0, 5, self.word)

    def prompt(self):
        return self.word


@constant
class Glint:
    seconds = 9

    def draw(self, screen, age, before):
        screen.text(0, 9, "glint")
        screen.text(0, 10, before.play_area[0])


class Cards(Game):
    """Every secret of player N has `sN` in it."""

    tick = None
    controls = {name: Control(name[0]) for name in ("next", "ask", "glint", "win")}

    def setup(self, board):
        self.board = board
        board.keep_secrets()
        self.cards = {}
        for player in (board.add_player("North"), board.add_player("South")):
            self.cards[player] = board.add(Blueprint("card", label(f"card-s{player}")), (0, 0), seen_by=player)
            board.say(f"dealt-s{player}", to=player)
        board.add(Blueprint("table", char("T"), height=-1), (0, 0))
        board.turn = 1
        board.on_action("next", lambda event: setattr(board, "turn", 3 - board.turn))
        board.on_action("ask", lambda event: board.open_dialog(Ask(board, "ask-s2", "again-s2"), player=2))
        board.on_action("glint", lambda event: board.cue(Glint(), to=event.player))
        board.on_action("win", lambda event: board.win(player=event.player))

    def status(self):
        return [f"{self.board.name_of(self.board.turn or 1)} to move", f"status-s{self.board.viewer}"]


class AllAtOnce(Cards):
    def setup(self, board):
        super().setup(board)
        board.turn = None


def secrets_in(frame):
    return {player for player in (1, 2) if f"s{player}" in f"{frame}{frame.said}"}


def begun(game=Cards):
    return Playthrough(game, registry=Registry())


def test_each_sees_their_own_and_a_watcher_sees_what_is_under_it():
    run = begun()
    for _ in range(2):
        assert [run.frame(player).play_area[0].strip() for player in (None, 1, 2)] == ["T", "card-s1", "card-s2"]
        assert [secrets_in(run.frame(player)) for player in (None, 1, 2)] == [set(), {1}, {2}]
    assert run.frame(1) is run.frame(1)
    assert bytes(run.ascii_codes()).strip() == b"T"


def test_a_secret_can_be_hidden_changed_and_shown_to_all():
    run = begun()
    card = run.game.cards[1]
    card.visible = False
    assert ("card" in str(run.frame(1)), card.seen_by) == (False, 1)
    run.board.become(card, Blueprint("card", label("ace-s1")))
    assert ("ace" in str(run.frame(1)), "ace" in str(run.frame()), card.visible) == (True, False, True)
    assert "ace" in str(run.fork().frame(1))
    card.seen_by = None
    assert "ace" in str(run.frame())


def test_each_player_can_have_a_camera():
    run = begun()
    run.board.clear(size=(300, 20))
    run.board.follow(run.board.add(Blueprint("spy", char("@")), (200, 3), seen_by=2), player=2)
    assert ("@" in str(run.frame(2)), run.board.camera) == (True, (0, 0))


def test_a_secret_in_a_game_that_keeps_none_is_refused(count):
    board = begun(count).board
    for tell in (lambda: board.say("psst", to=1), lambda: board.add(Blueprint("x", char("x")), (0, 0), seen_by=1)):
        with pytest.raises(AgeError, match="keep_secrets"):
            tell()
    assert not board.entities


def test_only_its_player_sees_and_answers_a_dialog_and_the_one_that_it_opens():
    run = begun()
    run.step("ask")
    for word in ("ask-s2", "again-s2"):
        run.step({1: "ui.enter"})
        assert [word in str(run.frame(player)) for player in (None, 1, 2)] == [False, False, True]
        run.step({2: "ui.enter"})
    assert run.dialog is None


def test_a_guest_cannot_answer_anothers_dialog_or_see_their_effect(play):
    session = play(Cards).session
    for key in "ga":
        session.feed_guest(KeyEvent("typed", key), 101, 1)
        assert ["glint" in str(session.frame_for(player)) for player in (None, 1, 2)] == [False, True, False]
    assert not session.feed_guest(KeyEvent("typed", "enter"), 102, 1)
    assert session.feed_guest(KeyEvent("typed", "enter"), 102, 2)
    assert [secrets_in(session.frame_for(player)) for player in (None, 1, 2)] == [set(), {1}, {2}]
    assert "again-s2" in str(session.frame_for(2))


def test_at_one_keyboard_a_curtain_falls_between_turns(play):
    player = play(Cards)
    assert (player.session.curtain, secrets_in(player.session.frame())) == (1, set())
    assert secrets_in(player.type("n", "enter").session.frame()) == {1}
    assert "Only South may look" in player.type("n", "enter").screen
    for key in "p?zp":
        assert secrets_in(player.wait(1).type(key).session.frame()) == set()
    assert secrets_in(player.type("enter").session.frame()) == {2}
    assert "rewind" not in player.type("p", "r").screen.lower()
    assert player.session.recording().actions == "next"


def test_when_all_may_act_the_players_pass_the_keyboard_themselves(play):
    player = play(AllAtOnce).type("enter")
    assert "tab passes" in player.screen
    assert secrets_in(player.type("tab").session.frame()) == set()
    assert "SOUTH WINS" in player.type("enter", "w").screen


def test_a_line_view_is_cleared_and_each_is_told_what_they_missed():
    class Lines:
        told, answers = [], ["yes", "next", "yes", None]

        def draw(self, frame):
            self.told += frame.said

        def ask(self, question, controls):
            return self.answers.pop(0)

        def conceal(self):
            self.told.append("cleared")

    converse(Session(Cards, registry=Registry()), view := Lines())
    assert view.told == ["cleared", "dealt-s1", "cleared", "dealt-s2"]


def test_a_replay_checks_each_seat_and_can_be_seen_through_any_eyes(play, driver):
    recording = Recording.decode(play(Cards).type("enter", "n").session.recording().encode())
    replay = driver(ReplaySession(recording, Cards, registry=Registry()))
    assert [secrets_in(replay.type("v").session.frame()) for _ in range(3)] == [{1}, {2}, set()]
    altered = dataclasses.replace(recording, seat_checksums={1: [recording.seat_checksums[1][0], "0"]})
    with pytest.raises(AgeError, match="own screen at tick 1 differs"):
        Session(Cards, resume=altered, registry=Registry())


def test_names_show_from_the_start_and_at_the_end_and_are_recorded(play, shelf):
    player = play(Cards)
    player.session.set_names({1: "Ann", 2: "Bob"})
    assert "Ann to move" in player.type("enter").screen
    player.type("g").session.set_names({1: "Ann", 2: "Zoe\N{COMBINING DIAERESIS}"})
    assert "ZOE WINS" in player.type("n").wait(1).type("enter", "w").wait(3).screen
    again = Session(Cards, resume=shelf.finished[0], registry=Registry())
    assert again.playthrough.board.name_of(2) == "Zo\xeb"


def test_a_name_in_the_settings_is_the_first_persons():
    board = Session(Cards, registry=Registry(), _settings=parse_settings({"name": "Ann"}, "")).playthrough.board
    assert [board.name_of(1), board.name_of(2)] == ["Ann", "South"]


@pytest.mark.parametrize(("name", "cause"), [("\u592a\u90ce", "one cell"), ("A\x1b[2J", "one cell"), ("x" * 17, "16")])
def test_a_name_that_cannot_be_shown_is_refused(play, name, cause):
    with pytest.raises(AgeError, match=cause):
        play(Cards).session.set_names({1: name})


@pytest.mark.parametrize("panels", [[(0, 0, 1, 1)], {"well": (0, 0, 5)}, {"well": (70, 0, 9, 1)}])
def test_a_wrong_panel_is_refused(panels):
    with pytest.raises(AgeError, match=r"panels are a dict|the width of 'well'"):
        begun().board.set_panels(panels)


def test_a_key_that_is_held_down_does_not_lift_the_curtain(play):
    player = play(Cards).type("enter", "n").wait(0.6)
    for _ in range(40):
        assert player.type("enter").wait(0.03).session.curtain == 2
    assert player.wait(0.3).type("enter").session.viewer == 2
