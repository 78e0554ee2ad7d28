"""Players, held keys, text and clicks: through the board, scripts, recordings and live keys."""

import enum
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from age_core import (
    AgeError,
    Blueprint,
    Board,
    Control,
    Game,
    Input,
    KeyEvent,
    Playthrough,
    Recording,
    Registry,
    Session,
    UsageError,
    char,
)
from age_core.session.settings import parse_settings

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)


class Obey:
    """A movement that knows nothing of players."""

    def step(self, me, tick):
        return (tick.action == "up") + 2 * ("up" in tick.held), 0


class Lay:
    def spawn(self, me, tick):
        return [(Blueprint("egg", char("o")), (0, 0))] if tick.action == "lay" else []


class Duet(Game):
    """Two at one keyboard."""

    tick, size = 0.02, (1000, 40)
    controls = {
        "up": Control("up", holds=True, opposes="down"),
        "down": Control("down", holds=True),
        "lay": Control("space"),
        "jump": Control("tab", holds=True, once=True),
        "dig": Control("click"),
        "end": Control("end"),
    }

    def setup(self, board):
        self.board, self.heard, self.held = board, [], []
        self.seat(board)
        for player in board.players:
            hen = Blueprint("hen", char("@"), moves=[Obey], spawns=[Lay])
            board.add(hen, at=(0, player.number), player=player.number)
        for action in self.controls:
            board.on_action(action, lambda e: self.heard.append((board.ticks, e.player, e.name, e.at or e.text)))
        board.on_action("end", lambda event: board.win(player=event.player))
        board.every(1, lambda: self.held.append([board.input(each.number) for each in board.players]))

    def seat(self, board):
        board.add_player("Left", keys={"up": "w", "down": "s", "lay": "d"})
        board.add_player("Right", keys={"up": "up", "down": "down", "lay": ["left", "right"]})

    def status(self):
        return [ascii(self.heard[-2:])]


class Typist(Duet):
    controls = {**Duet.controls, "type": Control("text"), "shout": Control("shift+h", "ctrl+x", "\N{EURO SIGN}")}

    def seat(self, board):
        """One alone."""


def headless(game=Duet, script=""):
    playthrough = Playthrough(game, registry=Registry())
    playthrough.run(script)
    return playthrough


def heard(game):
    return [each[1:] for each in game.wait(0.5).session.playthrough.game.heard]


def ticks_held(game, action, player=1):
    return sum(action in inputs[player - 1].held for inputs in game.session.playthrough.game.held)


def with_settings(play, game, document):
    return play(game, _settings=parse_settings(document, "config.toml"))


# Scripts and the board


def test_each_entity_sees_its_own_player_and_passes_them_on():
    game = headless(script="up/. ./up ./.+up*2 up+up/lay")
    assert [(each.tag, each.x, each.player) for each in game.board.entities] == [
        ("hen", 4, 1),
        ("hen", 5, 2),
        ("egg", 5, 2),
    ]
    assert (game.board.action, game.board.input(1).held, game.board.input(2)) == ("up", {"up"}, Input("lay"))
    assert game.game.heard[-2:] == [(5, 1, "up", None), (5, 2, "lay", None)]


def test_the_turn_says_who_a_plain_action_speaks_for_and_nobody_else_is_heard():
    game = headless()
    game.board.turn = 2
    game.run("lay up/. up/lay")
    assert ([each[:3] for each in game.game.heard], game.board.action) == ([(1, 2, "lay"), (3, 2, "lay")], "lay")


def test_a_board_with_no_players_leaves_a_programs_own_attributes_alone():
    board = Board(registry=Registry())
    assert not hasattr(board, "turn")
    board.turn, board.winner, board.players = "white", "nobody", ["ann"]
    board.step("up/down")
    board.win()
    assert (board.action, board.turn, board.winner, board.players) == ("up/down", "white", "nobody", ["ann"])


def test_a_computer_plays_by_its_function_and_is_not_recorded(play):
    class Versus(Duet):
        def seat(self, board):
            board.add_player("Ann")
            board.add_player("Robot", computer=lambda: Input(held=["up"]))
            board.after(3, lambda: board.lose(winner=2))

    game = play(Versus).type("space").wait(1)
    assert (game.session.playthrough.board.find("hen")[1].x, game.session.recording().actions) == (6, "lay .*2")
    assert "ROBOT WINS" in game.screen


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("up/up/up", "more players than the 2"),
        (".+lay", "'lay' cannot be held"),
        (".+upp", "Did you mean 'up'"),
        ("lay@1,2", "'lay' takes no cell"),
        ('lay="a"', "'lay' takes no text"),
        (".@1,2", "needs an action"),
        ("dig@1", "cannot read the action"),
        ("up/", "cannot read the action"),
        ('lay="a b', "cannot read the action"),
        (f'lay="{"a " * 10**6}"', "is too long"),
        (r'lay="\q"', "as a JSON string"),
        (f'lay="{"a" * 1001}"', "over the limit of 1,000 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_a_wrong_script_is_refused_by_name_before_anything_runs(script, message):
    game = headless()
    with pytest.raises(UsageError, match=message):
        game.run(f"up {script}")
    assert game.board.ticks == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: [board.add_player(f"P{number}") for number in range(3, 10)], "no room for 'P9'"),
        (lambda board: board.add_player("Third", keys={"up": "S"}), "'s' is given to both 'Left' and 'Third'"),
        (lambda board: board.add_player("Third", keys={"upp": "i"}), "'Third' has keys for an unknown action 'upp'"),
        (lambda board: board.add(Blueprint("x", char("x")), (9, 9), player=3), "player 3 was never added"),
        (lambda board: board.win(player=0), "player 0 was never added"),
        (lambda board: board.lose(winner=3), "player 3 was never added"),
        (lambda board: board.input(3), "player 3 was never added"),
        (lambda board: board.step({3: Input("up")}), "player 3 was never added"),
        (lambda board: (setattr(board, "turn", 3), board.step()), "player 3 was never added"),
        (lambda board: (board.step(), board.add_player("Late")), "too late to add 'Late'"),
        (lambda board: Control("ctrl+c"), "kept by the terminal"),
        (lambda board: Control("shift+1"), "goes with a letter"),
    ],
)
def test_an_authors_mistake_is_refused_by_name(mistake, message):
    class Wrong(Duet):
        def setup(self, board):
            super().setup(board)
            mistake(board)

    with pytest.raises(AgeError, match=message):
        headless(Wrong)


@pytest.mark.parametrize(
    ("script", "written", "number"),
    [("lay up/. .", "lay up .", 1), ("./up", "./up", 2), (".+up .+up", ".+up*2", 2), ("dig@3,-4", "dig@3,-4", 2)],
)
def test_format_2_is_written_only_when_something_new_is_used(tmp_path, script, written, number):
    headless(script=script).record(tmp_path / "r.json")
    recording = json.loads((tmp_path / "r.json").read_text())
    assert (recording["actions"], recording["format"]) == (written, number)


def test_a_tie_is_shown_and_needs_format_2(play):
    game = play(Duet)
    game.session.playthrough.board.after(1, game.session.playthrough.board.tie)
    assert "A TIE" in game.wait(1).screen
    assert json.loads(game.session.recording().encode())["format"] == 2


class Chorus(Typist):
    def seat(self, board):
        for name in "ABC":
            board.add_player(name)


HELD = st.sets(st.sampled_from(["up", "down"]))
INPUTS = st.one_of(
    st.builds(Input, st.sampled_from([None, "up", "lay", "type"]), HELD),
    st.builds(Input, st.just("dig"), HELD, st.tuples(st.integers(-99, 99), st.integers(-99, 99))),
    st.builds(Input, st.just("type"), HELD, text=st.text() | st.text(' "\\/*+@=.1\n\ud800')),
)


@SEEDED
@given(st.lists(st.tuples(st.dictionaries(st.integers(1, 3), INPUTS), st.integers(1, 3)), max_size=8))
def test_any_script_survives_being_written_and_read(ticks):
    session = Session(Chorus, registry=Registry())
    for inputs, count in ticks:
        for _ in range(count):
            session.playthrough.step(inputs)
    script = Recording.decode(session.recording().encode()).actions
    expected = [[inputs.get(player, Input()) for player in (1, 2, 3)] for inputs, count in ticks for _ in range(count)]
    assert headless(Chorus, script).game.held == expected


KEYS = st.sampled_from([*"wsdpH?\N{EURO SIGN}", "up", "down", "left", "tab", "space", "enter", "escape", "end"])
EVENTS = st.one_of(
    st.builds(KeyEvent, st.sampled_from(["typed", "press", "release", "away"]), KEYS),
    st.builds(KeyEvent, st.just("typed"), st.just("click"), at=st.tuples(st.integers(0, 90), st.integers(0, 30))),
    st.builds(KeyEvent, st.just("paste"), text=st.text()),
)


@pytest.mark.parametrize("tick", [0.02, None])
@pytest.mark.parametrize("game", [Duet, Typist])
@SEEDED
@given(st.lists(st.tuples(EVENTS, st.sampled_from([0, 0.01, 0.04, 0.3]), st.booleans()), max_size=40))
def test_any_live_game_verifies(game, tick, events):
    game = type("Paced", (game,), {"tick": tick})
    session, now = Session(game, registry=Registry()), 0
    for event, wait, own_keyboard in events:
        session.feed(event, now, player=len(session.playthrough.board.players) if own_keyboard else None)
        now += wait
        while (due := session.wake_at) is not None and due <= now:
            session.advance(due)
    again = Session(game, resume=Recording.decode(session.recording().encode()), registry=Registry())
    assert again.playthrough.game.held == session.playthrough.game.held


# Two at one keyboard


@pytest.mark.parametrize("keys", [("d", "left"), ("left", "d")])
def test_keys_that_come_before_one_tick_act_in_it_whoever_was_first(play, keys):
    assert play(Duet).type(*keys).wait(1).session.playthrough.game.heard == [(1, 1, "lay", None), (1, 2, "lay", None)]


def test_one_players_hammering_never_drops_or_delays_the_others_key(play):
    game = play(Duet)
    for number in range(1, 21):
        game.type(*"wsd" * 9, KeyEvent("press", "left"), *"wsd").wait(0.02001)
        assert game.session.playthrough.game.heard[-1] == (number, 2, "lay", None)


def test_a_keyboard_of_ones_own_has_the_games_controls(play):
    game = play(Duet)
    for key in ("d", "space"):
        game.session.feed(key, game.now, player=2)
    assert heard(game) == [(2, "lay", None)]


def test_the_help_shows_each_players_keys_and_the_end_names_the_winner(play, shelf):
    game = play(Duet).type("?")
    rows = [" ".join(line.split()) for line in game.screen.splitlines()]
    assert all(any(words in row for row in rows) for words in ("Left Right", "up w up", "lay d left right", "q quit"))
    game.type("x").session.feed("end", game.now, player=2)
    assert "RIGHT WINS" in game.wait(1).screen
    assert (game.session.playthrough.board.winner, shelf.scores[0].mode) == (2, "2 players")


def test_settings_rebind_each_player(play):
    game = with_settings(play, Duet, {"keys": {"test_players": {"Player2": {"lay": "l"}, "1": {"lay": ["left"]}}}})
    assert heard(game.type("d", "right", "l").wait(1).type("left")) == [(2, "lay", None), (1, "lay", None)]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"keys": {"test_players": {"player1": {"up": "i"}, "player2": {"up": "i"}}}}, "both 'Left' and 'Right'"),
        ({"keys": {"test_players": {"player2": {"up": "w"}}}}, "'up' is left with no key"),
        ({"keys": {"test_players": {"player9": {"up": "i"}}}}, "must name a player"),
        ({"keys": {"test_players": {"player2": {"up": "tab"}}}}, "'jump' is left with no key"),
        ({"keys": {"test_players": {"dig": "x"}}}, "'dig' needs the mouse"),
        ({"engine": {"keys": {"quit": "p"}}}, "both quit and pause"),
        ({"engine": {"keys": {"quitt": "x"}}}, "Did you mean 'quit'"),
    ],
)
def test_a_wrong_setting_is_named(play, document, message):
    with pytest.raises(AgeError, match=message):
        with_settings(play, Duet, document)


def test_a_key_that_is_left_over_from_a_turn_is_dropped(play):
    game = play(Duet)
    board = game.session.playthrough.board
    board.turn = 1
    board.on_action("lay", lambda event: setattr(board, "turn", 3 - board.turn))
    assert heard(game.type("d", "w").wait(1).type("d").wait(1)) == [(1, "lay", None), (2, "lay", None)]


def test_an_action_may_be_a_member_of_an_enum_of_strings():
    session = Session(Duet, registry=Registry())
    session.playthrough.step(enum.Enum("Move", {"LAY": "lay"}, type=str).LAY)
    assert (session.playthrough.game.heard, session.recording().actions) == ([(1, 1, "lay", None)], "lay")


def test_a_player_who_has_no_keys_here_is_named(play):
    assert "B has no keys on this keyboard" in play(Chorus).screen


# Held keys


def test_a_release_counts_whatever_modifier_has_gone_down_since(play):
    game = play(Duet).wait(0.01).type(KeyEvent("press", "w")).wait(0.2).type(KeyEvent("release", "ctrl+w")).wait(1)
    assert ticks_held(game, "up") == 10


def test_a_key_is_held_exactly_from_its_press_to_its_release(play):
    game = play(Duet).wait(0.01).type(KeyEvent("press", "w"), KeyEvent("press", "up")).wait(1)
    game.type(KeyEvent("release", "w")).wait(1).type(KeyEvent("release", "up")).wait(1)
    assert (ticks_held(game, "up", 1), ticks_held(game, "up", 2), len(heard(game))) == (50, 100, 2)
    assert "tap your keys" not in game.screen


def test_a_tap_that_is_shorter_than_a_tick_is_held_for_one(play):
    assert ticks_held(play(Duet).type(KeyEvent("press", "w"), KeyEvent("release", "w")).wait(1), "up") == 1


def test_of_two_opposed_keys_the_later_is_held_and_then_the_earlier_again(play):
    game = play(Duet).wait(0.01).type(KeyEvent("press", "w")).wait(0.2).type(KeyEvent("press", "s")).wait(0.4)
    game.type(KeyEvent("release", "s")).wait(0.2)
    assert (ticks_held(game, "up"), ticks_held(game, "down")) == (20, 20)


def hold(game, key, seconds):
    for _ in range(round(seconds / 0.04)):
        game.type(key).wait(0.04)
    return game


def test_with_no_releases_a_hold_is_guessed_from_the_repeats(play):
    assert ticks_held(play(Duet).wait(0.01).type("w").wait(1), "up") == 6
    assert ticks_held(play(Duet).wait(0.01).type("tab").wait(1), "jump") == 25
    game = hold(play(Duet).wait(0.01), "w", 1).wait(1)
    assert (ticks_held(game, "up"), heard(game)) == (54, [(1, "up", None)])
    assert "tap your keys" in game.screen


@pytest.mark.parametrize(("key", "ticks"), [("left", 50 + 25), ("d", 50 + 25), ("s", 50)])
def test_a_hold_that_another_key_cuts_off_goes_on_for_a_while_unless_it_is_opposed(play, key, ticks):
    assert ticks_held(hold(play(Duet).wait(0.01), "w", 1).type(key).wait(2), "up") == ticks


@pytest.mark.parametrize(("holds", "turns"), [(False, 1), (True, 4)])
def test_in_a_turn_based_game_a_held_key_repeats_only_if_it_also_holds(play, holds, turns):
    controls = {**Duet.controls, "lay": Control("space", repeats=True, holds=holds)}
    game = play(type("Turns", (Typist,), {"tick": None, "controls": controls})).type(KeyEvent("press", "space"))
    assert len(heard(game.wait(0.25).type(KeyEvent("release", "space")))) == turns
    assert game.session.wake_at is None


# Text, clicks and any key


def test_text_keeps_every_letter_and_its_case_and_takes_the_engines_keys(play):
    game = play(Typist).type(*"qp?Alll", "\N{CYRILLIC CAPITAL LETTER YA}", KeyEvent("press", "shift+z", text="Z"))
    assert "".join(text for *_, text in heard(game)) == "qp?Alll\N{CYRILLIC CAPITAL LETTER YA}Z"
    assert "escape pauses" in game.screen


def test_a_binding_comes_before_text_and_an_unbound_shift_is_dropped(play):
    game = play(Typist)
    for key in ("H", "ctrl+x", "\N{EURO SIGN}", "shift+tab", "ctrl+y", "h"):
        game.type(key).wait(0.2)
    assert [each[1] for each in heard(game)] == ["shout", "shout", "shout", "jump", "type"]
    assert heard(play(Duet).type("D")) == [(1, "lay", None)]


def test_a_paste_is_text_and_never_commands(play):
    paste = KeyEvent("paste", text="q\x1b[2J\rp d")
    assert heard(play(Typist).type(paste)) == [(1, "type", "q?[2J p d")]
    assert [(heard(game), game.session.closed) for game in [play(Duet).type(paste)]] == [([], False)]
    assert play(Typist).type("escape", KeyEvent("paste", text="q")).session.mode == "paused"
    game = play(Typist).type(KeyEvent("paste", text="a" * 1001))
    assert (heard(game), "over the limit of 1,000 characters" in game.screen) == ([], True)


def test_escape_pauses_and_the_pause_screen_always_offers_help_and_quit(play):
    game = play(Typist).type("escape")
    assert "escape resume  ? help  q quit" in game.screen
    assert "escape, then q  quit" in game.type("?").screen
    assert game.type("x", "q").session.closed


def test_a_game_that_takes_escape_and_p_can_still_be_paused(play):
    game = play(type("Greedy", (Typist,), {"controls": {**Typist.controls, "shout": Control("escape")}}))
    assert "ctrl+p pauses" in game.screen
    assert "modifiers" in game.session.features()
    assert game.type("ctrl+p").session.mode == "paused"


def test_settings_move_the_engines_keys(play):
    document = {"engine": {"keys": {"quit": "f10", "pause": "f2"}}, "keys": {"test_players": {"1": {"lay": "q"}}}}
    game = with_settings(play, Duet, document)
    assert heard(game.type("q", "p")) == [(1, "lay", None)]
    assert "f2 resume  ? help  f10 quit" in game.type("f2", "q").screen
    assert game.type("f10").session.closed


def test_typing_on_past_the_end_does_not_quit(play):
    game = play(Typist).type("end").wait(0.1).type("q").wait(0.2).type("r")
    assert (game.session.mode, game.session.closed) == ("ended", False)
    assert game.wait(2).type("q").session.closed


def test_a_click_gives_the_cell_of_the_board_that_is_under_it(play):
    game = play(Typist)
    game.session.playthrough.board.camera = (100, 7)
    for at in [(1, 1), (1, 1), (78, 20), (0, 5), (5, 21)]:
        game.type(KeyEvent("typed", "click", at=at))
    assert [at for *_, at in heard(game)] == [(100, 7), (100, 7), (177, 26)]


def test_a_view_is_asked_only_for_what_the_keys_use(play, count):
    assert play(count).session.features() == {}
    assert play(Typist).session.features() == {"mouse": ["dig"], "text": ["type"], "modifiers": []}
