"""A match and its screens, on a clock that is made up."""

import pytest
from band import Sparkle

from age_core import Control, Game, KeyEvent, Session
from age_web.host.match import SECONDS_A_SEAT_IS_KEPT, SECONDS_TO_CLAIM, SECONDS_TO_RELOAD, SECONDS_TO_TYPE, Match
from age_web.host.qr import qr_lines
from age_web.host.screens import Screens
from age_web.host.seating import Person
from age_web.protocol import Hello

LINK = "http://127.0.0.1:9/#" + "5" * 32
CONTROLS = {
    "add": Control("a", help="one more"),
    "run": Control("r", holds=True),
    "win": Control("w"),
    "ask": Control("m"),
    "crash": Control("!"),
}


class Question:
    keys, waiting = ("enter",), True

    def __init__(self, board):
        self.board = board
        board.open_dialog(self)

    def step(self, given):
        if given.action:
            self.board.close_dialog(self)

    def draw(self, screen):
        screen.text(0, 0, "SURE?")

    def prompt(self):
        return "Sure?"


def game_of(players=("Left", "Right"), prepare=lambda board: None, controls=CONTROLS, tick=0.1, **attributes):
    """It notes each action in `heard`. With no tick, its players take turns."""

    def setup(self, board):
        self.heard = []

        def note(event):
            self.heard.append((event.player, event.text or event.at) if event.text or event.at else event.player)
            if tick is None:
                board.turn = board.turn % len(players) + 1

        for number, name in enumerate(players, 1):
            is_computer = name.startswith("Robot")
            board.add_player(name, **{"computer": lambda: None} if is_computer else {"keys": {"add": str(number)}})
        if tick is None:
            board.turn = 1
        for action in controls.keys() - {"win", "ask", "crash", "run"}:
            board.on_action(action, note)
        board.on_action("win", lambda event: board.win(player=event.player))
        board.on_action("ask", lambda event: Question(board))
        board.on_action("crash", lambda event: 1 / 0)
        prepare(board)

    members = {"tick": tick, "controls": controls, "setup": setup, "status": lambda self: ["shared keys: 1 2"]}
    return type("Duel", (Game,), {**members, **attributes})


class Table:
    """`host` is the name of the one at the terminal, if there is one."""

    def __init__(self, game=None, host=None, *, notice=None, link=LINK, **how):
        self.session, self.now = Session(game or game_of(), **how), 50.0
        self.session.notice = notice or self.session.notice
        self.host = None if host is None else Person(host, "terminal")
        self.match = Match(self.session, self.now, self.host)
        self.screens = Screens(self.match, link, ["Only this machine can open it."])

    def join(self, name="", ticket="", takes_over=False, spares=()):
        return self.match.arrive(object(), Hello("", name, ticket, takes_over, spares), self.now)[0]

    def start(self, *names):
        people = [self.join(name) for name in names]
        self.wait(3)
        return people

    def drop(self, person):
        self.match.drop(person, self.now)

    def type(self, person, *keys):
        """Returns whether they are still there."""
        events = [KeyEvent("typed", key) if isinstance(key, str) else key for key in keys]
        return all([self.match.hear(person, event, self.now) for event in events])  # noqa: C419 (each is fed)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := min(each for each in (self.match.wake_at, self.session.wake_at, end + 1) if each)) <= end:
            self.now = max(self.now, due)
            self.match.advance(self.now)
            self.session.advance(self.now)
        self.now = end
        self.match.advance(end)
        return self

    def sees(self, person):
        return "\n".join(self.screens.frame(person).rich_lines)

    def buttons(self, person):
        return [each["label"] for pad in self.screens.controls(person)["pads"] for each in pad["buttons"]]

    @property
    def state(self):
        """Every page must say the same."""
        (state,) = {self.screens.controls(each)["state"] for each in self.match.seating.people}
        return state

    @property
    def heard(self):
        return self.session.playthrough.game.heard

    @property
    def board(self):
        return self.session.playthrough.board


def test_seats_go_in_order_and_a_countdown_of_three_seconds_starts_the_game():
    table = Table(host="Ann")
    assert all(each in table.wait(60).sees(table.host) for each in (LINK, "Left: Ann (you)", "Right: ...", "Only this"))
    bob, cat = table.join("Bob"), table.join("Cat")
    assert [each.player for each in (table.host, bob, cat)] == [1, 2, None]
    assert all(each in table.sees(bob) for each in ("You are Right", "a  one more"))
    for count in "321":
        assert (f"STARTING IN {count}" in table.sees(cat), table.state, table.board.ticks) == (True, "waiting", 0)
        table.wait(1)
    assert table.state == "playing"
    for person in (cat, bob, table.host):
        table.type(person, "a", "1", "2")
    assert table.wait(1).heard == [1, 2]


def test_a_solo_game_starts_at_once_and_is_watched_and_its_host_has_help_and_rewind():
    table = Table(game_of(["Me"]), host="")
    assert LINK in table.sees(table.host)
    (watcher,) = table.start("Bob")
    table.type(watcher, "a", "p", "w")
    assert (table.wait(1).heard, table.state, table.sees(watcher)) == ([], "playing", table.sees(table.host))
    table.type(table.host, "?")
    assert ("HELP" in table.sees(table.host), "PAUSED" in table.sees(watcher), table.state) == (True, True, "paused")
    table.type(table.host, "x", "p", "r")
    assert "REWIND" in table.sees(table.host)


def test_the_hosts_notice_and_advice_reach_no_guest():
    table = Table(host="Ann", notice="A saved game is waiting: age host /home/ann/duel.py --resume")
    assert "/home/ann" in table.sees(table.host)
    bob = table.join()
    for keys in ([], [], [], ["p"], ["p"], [], ["w"], []):
        assert "/home" not in table.sees(bob)
        table.wait(2).type(bob, *keys)
    assert table.state == "ended"


def test_a_drop_pauses_and_keeps_the_seat_for_the_one_with_its_ticket():
    table = Table(host="Ann")
    bob, cat = table.start("Bob", "Cat")
    table.drop(bob)
    ticks = table.board.ticks
    table.type(table.host, "p")
    assert (table.wait(1000).state, table.board.ticks) == ("paused", ticks)
    assert "The connection to Bob has dropped" in table.sees(cat)
    assert table.join(ticket="0" * 32).seat is None
    assert table.join(ticket=bob.ticket) is bob
    assert "STARTING IN 3" in table.sees(bob)
    assert (table.wait(3).state, bob.name, bob.player) == ("playing", "Bob", 2)


def test_a_watcher_comes_and_goes_unnoticed():
    table = Table()
    *_, cat, dan = table.start("", "", "Cat", "Dan")
    table.drop(cat)
    assert (table.type(dan, "q"), table.state, len(table.match.seating.people)) == (False, "playing", 2)


def test_a_reload_takes_over_a_live_seat_and_lets_go_of_its_keys_but_a_second_tab_watches():
    table = Table()
    ann, _ = table.start("", "")
    table.type(ann, KeyEvent("press", "r"))
    assert table.wait(1).board.input(1).held
    assert table.join(ticket=ann.ticket).seat is None
    assert table.join(ticket=ann.ticket, takes_over=True) is ann
    assert (table.wait(1).state, bool(table.board.input(1).held)) == ("playing", False)


def test_a_game_that_was_paused_is_still_paused_after_a_return():
    table = Table()
    ann, bob = table.start("", "")
    table.type(ann, "p")
    table.drop(bob)
    table.join(ticket=bob.ticket)
    assert table.wait(10).state == "paused"


def test_the_host_can_end_the_wait_and_a_watcher_then_has_the_seat():
    table = Table(host="")
    bob, cat = table.start("Bob", "Cat")
    table.drop(bob)
    table.type(cat, "enter")
    assert table.wait(5).state == "paused"
    table.type(table.host, "enter")
    assert (table.wait(3).state, cat.player, table.join(ticket=bob.ticket).seat) == ("playing", 2, None)


def test_a_seat_that_stands_empty_says_so_and_whoever_takes_it_has_a_countdown():
    table = Table(host="")
    table.drop(*table.start("Bob"))
    table.type(table.host, "enter")
    assert "No one is playing Right" in table.wait(3).sees(table.host)
    assert "You are Right" in table.sees(table.join())
    assert (table.state, table.wait(3).state) == ("waiting", "playing")


def test_with_no_host_a_seat_is_not_kept_for_ever():
    table = Table()
    _, bob, cat = table.start("", "", "")
    table.drop(bob)
    assert (table.wait(SECONDS_A_SEAT_IS_KEPT - 1).state, cat.seat) == ("paused", None)
    assert (table.wait(4).state, cat.player) == ("playing", 2)


def test_before_the_start_a_seat_is_kept_only_for_long_enough_to_reload():
    table = Table(host="")
    table.drop(table.join("Bob"))
    cat = table.join()
    assert (table.wait(5).state, "Bob (away)" in table.sees(cat)) == ("waiting", True)
    assert (table.wait(SECONDS_TO_RELOAD).state, cat.player) == ("playing", 2)


@pytest.mark.parametrize("key", ["p", "escape", "?"])
def test_any_player_pauses_and_any_goes_on_and_all_see_their_own_keys(key):
    table = Table(host="Ann")
    bob, cat = table.start("Bob", "Cat")
    for one, other in [(bob, table.host), (table.host, bob)]:
        table.type(one, key)
        table.type(cat, "p")
        assert table.wait(1).state == "paused"
        assert all("a  one more" in table.sees(each) and "1 watching: Cat" in table.sees(each) for each in (one, other))
        table.type(other, "p")
        assert ("STARTING IN 3" in table.sees(one), table.wait(3).state) == (True, "playing")


@pytest.mark.parametrize("game", [game_of(tick=None), game_of(["Me"])], ids=["turns", "alone"])
def test_no_countdown_follows_a_pause_if_nobody_could_be_caught_out(game):
    table = Table(game)
    ann, *_ = table.start("", "")
    table.type(ann, "p", "p")
    assert table.state == "playing"


def test_looking_away_lets_go_of_keys_and_stops_no_one():
    table = Table(host="")
    (bob,) = table.start("")
    for person in (bob, table.host):
        table.type(person, KeyEvent("press", "r"), KeyEvent("away"))
    assert (table.wait(1).state, bool(table.board.input(1).held or table.board.input(2).held)) == ("playing", False)


@pytest.mark.parametrize("key", ["q", KeyEvent("quit"), KeyEvent("press", "й", "q")])
def test_a_guest_who_quits_frees_the_seat_and_only_the_host_closes_the_game(key):
    table = Table(host="")
    (bob,) = table.start("Bob")
    assert not table.type(bob, key, *["y"] * (key != KeyEvent("quit")))
    assert (table.session.closed, table.state, "Bob has left" in table.sees(table.host)) == (False, "paused", True)
    assert (table.join().player, table.wait(3).state) == (2, "playing")
    table.type(table.host, key)
    assert table.session.closed


def test_another_round_starts_when_all_the_players_agree():
    table = Table(host="Ann")
    bob, cat = table.start("Bob", "Cat")
    table.type(bob, "w")
    assert (table.wait(1).state, "BOB WINS" in table.sees(cat)) == ("ended", True)
    table.type(cat, "enter", "tab")
    table.type(table.host, "enter", "r")
    assert (table.wait(9).state, "WINS" in table.sees(cat)) == ("ended", False)
    assert "Ready: Ann. Waiting for Bob." in table.sees(bob)
    table.type(bob, "enter")
    assert (table.state, table.wait(3).state, table.board.outcome) == ("waiting", "playing", None)
    table.type(bob, "a")
    assert (table.wait(1).heard, bob.seat in table.board.players) == ([2], True)


def test_one_who_drops_at_the_end_keeps_their_seat_until_a_player_gives_it_away():
    table = Table(host="")
    bob, cat = table.start("Bob", "Cat")
    table.type(bob, "w")
    table.wait(2).drop(bob)
    table.type(table.host, "enter")
    assert (table.state, "Bob (away)" in table.sees(cat)) == ("ended", True)
    table.wait(1000).type(table.host, "enter", "enter")
    assert (cat.seat, "l let them in" in table.sees(table.host)) == (None, True)
    table.type(table.host, "l")
    table.type(cat, "enter")
    assert table.wait(3).state == "playing"


def test_each_round_has_the_seats_of_its_own_game():
    players = ["Left", "Right"]
    table = Table(game_of(players))
    ann, bob = table.start("", "")
    table.type(ann, "w")
    players.pop()
    for person in (ann, bob):
        table.wait(2).type(person, "enter")
    table.wait(3).type(bob, "a")
    assert (table.wait(1).state, bob.seat, table.heard) == ("playing", None, [])


def test_keys_meant_for_the_game_do_nothing_just_after_it_stops():
    table = Table(game_of(controls={**CONTROLS, "add": Control("enter", "q", "n")}), host="")
    bob, cat = table.start("", "")
    table.type(table.host, "enter")
    table.drop(bob)
    table.type(table.host, "enter", "n", "q")
    assert (table.state, table.session.closed, table.host.draft) == ("paused", False, None)
    table.wait(1).type(table.host, "enter")
    assert table.type(cat, "q")
    assert table.wait(3).state == "playing"


def test_a_thumb_that_lands_on_a_new_button_as_a_rival_pauses_does_not_leave():
    table = Table()
    ann, bob = table.start("", "")
    table.type(bob, KeyEvent("press", "a"))
    table.type(ann, "p")
    assert table.type(bob, KeyEvent("press", "q"))
    assert "LEAVE" not in table.sees(bob)
    table.wait(1).type(bob, KeyEvent("press", "q"))
    assert ("LEAVE THE GAME?" in table.sees(bob), table.buttons(bob)) == (True, ["leave", "stay"])


def test_a_name_is_typed_on_the_pause_screen_and_stays_text():
    table = Table()
    ann, bob = table.start("Ann", "")
    table.type(bob, "p", "n", "q", "backspace", KeyEvent("paste", text="Zoë\x1b[2J漢" + "x" * 40))
    assert "cannot have U+6F22" in table.sees(bob)
    table.type(bob, "y")
    assert "16 characters at most" in table.sees(bob)
    table.type(bob, "enter")
    assert "Right: Zoë[2Jxxxxxxxxxx" in table.sees(ann)
    assert {len(line) for line in table.sees(ann).split("\n")} == {80}
    table.type(ann, "n", "x")
    assert table.screens.controls(ann)["text"]
    table.type(ann, "escape")
    assert (ann.name, table.state) == ("Ann", "paused")


def test_one_who_is_typing_a_name_keeps_it_and_is_given_a_countdown():
    table = Table()
    ann, bob = table.start("", "")
    table.type(ann, "p", "n", "J", "a", "c")
    table.type(bob, "p")
    assert table.wait(9).type(ann, *"ques", "enter")
    assert (ann.name, table.state, table.wait(3).state) == ("Jacques", "waiting", "playing")


def test_in_a_game_of_turns_no_one_moves_or_answers_for_another():
    table = Table(game_of(tick=None))
    ann, bob = table.start("", "")
    for person in (bob, ann, ann, bob):
        table.type(person, "a")
        table.wait(1)
    assert table.heard == [1, 2]
    table.type(ann, "m")
    table.wait(1).type(bob, "enter")
    assert "SURE?" in table.wait(1).sees(bob)
    assert [each["key"] for each in table.screens.controls(ann)["pads"][0]["buttons"]] == ["enter"]
    table.type(ann, "enter")
    assert "SURE?" not in table.wait(1).sees(bob)


def test_a_computer_has_no_seat_and_a_game_of_computers_can_be_watched_again():
    table = Table(game_of(["Robot", "Right"]))
    assert [each.player for each in table.start("", "")] == [2, None]
    table = Table(game_of(["Robot 1", "Robot 2"], lambda board: board.after(20, board.tie)))
    (watcher,) = table.start("")
    assert (table.state, table.wait(3).state) == ("playing", "ended")
    table.type(watcher, "enter")
    assert table.wait(3).state == "playing"


def test_text_and_clicks_reach_the_game_and_escape_still_pauses():
    table = Table(game_of(controls={**CONTROLS, "write": Control("text"), "dig": Control("click")}))
    _, bob = table.start("", "")
    assert table.type(bob, "q", "p", KeyEvent("press", "click", at=(5, 3)))
    assert table.wait(1).heard == [(2, "q"), (2, "p"), (2, (4, 2))]
    assert [table.screens.controls(bob)[each] for each in ("text", "mouse")] == [True, True]
    table.type(bob, "x", "escape")
    assert not table.type(bob, "q", table.match.key_to_leave)


def test_a_games_list_of_the_shared_keys_gives_way_to_each_players_own():
    table = Table(game_of(prepare=lambda board: setattr(board, "key_lines", (0, 1))), host="")
    table.screens = Screens(table.match, LINK, [], {**CONTROLS, "add": Control("z", help="one more")})
    bob, cat = table.start("", "")
    assert all(each in table.sees(bob) for each in ("You are Right", "a one more"))
    assert "z one more" in table.sees(table.host)
    assert all("shared keys" not in table.sees(each) for each in (table.host, bob, cat))
    assert table.screens.frame(bob) is table.screens.frame(bob)


def test_a_board_that_hides_when_paused_cannot_be_studied():
    def prepare(board):
        board.hides_when_paused = True
        board.on_draw(lambda screen: screen.text(0, 0, "SECRET"))

    table = Table(game_of(prepare=prepare))
    ann, bob = table.start("", "")
    assert "SECRET" in table.wait(1).sees(ann)
    table.drop(bob)
    assert "SECRET" not in table.sees(ann)
    assert "SECRET" not in table.sees(table.join(ticket=bob.ticket))


@pytest.mark.parametrize("size", [(10, 4), (40, 30), (78, 20), (240, 80)])
def test_every_screen_is_whole_at_any_size_with_eight_players_many_keys_and_a_long_link(size):
    controls = {**CONTROLS, **{f"action_number_{key}": Control(f"ctrl+{key}") for key in "abefgknortuvwxy"}}
    link = f"http://[{'abcd:' * 7}abcd]:65535/#{'5' * 32}"
    game = game_of([f"Player {each}" for each in range(8)], lambda board: board.set_screen(*size), controls)
    table = Table(game, host="", link=link)

    def check(words):
        for person in table.match.seating.people:
            frame = table.screens.frame(person)
            assert len({*map(len, frame.rich_lines), *map(len, frame.rich_colours)}) == 1
            assert words in table.sees(person)

    people = [table.join("W" * 16) for _ in range(6)]
    check("your name")
    assert link in "".join(line.strip("| ") for line in table.sees(people[0]).split("\n"))
    people += [table.join(), table.join()]
    check("STARTING IN 3")
    assert len(table.wait(3).screens.frame(people[0]).lines[0]) == size[0] + 2
    table.type(people[0], "p")
    check("your name")
    for person in people[:7]:
        table.drop(person)
    check("your name")


def test_a_resumed_game_waits_for_its_players_and_goes_on_from_its_save():
    game = game_of()
    table = Table(game)
    _, bob = table.start("", "")
    table.type(bob, "a")
    saved = table.wait(1).session.recording()
    table = Table(game, host="", resume=saved).wait(9)
    assert (table.state, table.board.ticks) == ("waiting", saved.ticks)
    table.type(*table.start(""), "a")
    assert table.wait(1).heard == [2, 2]


def test_a_crash_in_a_guests_turn_is_raised():
    table = Table(game_of(tick=None))
    ann, _ = table.start("", "")
    with pytest.raises(ZeroDivisionError):
        table.type(ann, "!")
    assert table.session.failed


def test_the_hosts_mute_key_is_the_hosts_alone_and_gives_way_to_the_game():
    table = Table(
        game_of(controls={"add": Control("a"), "win": Control("w"), "ask": Control("x"), "crash": Control("!")}), "Ann"
    )
    table.type(table.host, "m")
    assert "m unmute" in table.sees(table.host)
    (bob,) = table.start("Bob")
    table.type(bob, "m")
    assert table.session.muted
    table.type(table.host, "m")
    assert not table.session.muted
    assert "Sound is" not in table.sees(bob)
    table.type(bob, "p")
    assert ("m mute" in table.sees(table.host), "mute" in table.sees(bob)) == (True, False)

    table = Table(host="Ann")
    table.start("Bob")
    table.type(table.host, "m")
    assert "SURE?" in table.wait(1).sees(table.host)
    assert not table.session.muted


def test_a_players_key_ends_the_wait_for_effects_and_does_nothing_else():
    table = Table(game_of(prepare=lambda board: board.on_action("win", lambda event: board.cue(Sparkle()))))
    ann, bob, watcher = table.start("Ann", "Bob", "Cat")
    table.type(ann, "w")
    table.wait(0.2).type(watcher, "enter")
    table.type(ann, "w")
    table.drop(bob)
    assert table.state == "ended"
    assert "SPARKLE" in table.sees(ann)
    assert not any(words in table.sees(ann) for words in ("WINS", "ANOTHER ROUND"))

    table.type(ann, "enter")
    assert all(words in table.sees(ann) for words in ("WINS", "ANOTHER ROUND"))
    assert not ann.agrees


# Names


def test_the_last_to_come_can_give_a_whole_name_and_the_game_has_it_from_the_start():
    table = Table(game_of(prepare=lambda board: board.say(f"hello {board.name_of(2)}")), host="Ann")
    bob = table.join()
    assert "your name" in table.buttons(bob)
    for key in "nChristopher":
        table.wait(2).type(bob, key)
    assert "Waiting for Right to type a name" in table.sees(table.host)
    table.type(bob, "enter")
    assert ("hello Christopher" in table.sees(bob), table.wait(2).state) == (True, "waiting")
    table.wait(1).type(bob, "w")
    assert "CHRISTOPHER WINS" in table.wait(1).sees(table.host)


def test_a_name_that_is_never_finished_does_not_hold_up_the_others_for_ever():
    table = Table(host="")
    table.type(bob := table.join(), "n", "B")
    assert (table.wait(SECONDS_TO_TYPE + 3).state, table.board.name_of(2), bob.draft) == ("playing", "B", None)


def test_each_sees_who_they_are_and_whose_turn_it_is():
    table = Table(game_of(tick=None))
    ann, bob, cat = table.start("Ann", "Bob", "Cat")
    assert "You are Left (Ann)   Your turn" in table.sees(ann)
    assert "You are Right (Bob)   Ann's turn" in table.sees(bob)
    table.type(ann, "a")
    assert "You are watching   Bob's turn" in table.wait(1).sees(cat)


def test_the_guests_of_a_real_time_game_with_no_secrets_share_one_frame_with_their_names():
    table = Table()
    people = table.start("Ann", "Bob", "Cat")
    assert len({id(table.screens.frame(each)) for each in people}) == 1
    assert "Ann (Left)   Bob (Right)" in table.sees(people[0])


def test_a_newcomer_does_not_play_under_the_name_of_one_who_left():
    table = Table(host="")
    (bob,) = table.start("Bob")
    table.wait(1).type(bob, KeyEvent("quit"))
    table.type(*table.start(""), "w")
    assert "RIGHT WINS" in table.wait(1).sees(table.host)


def test_a_watcher_is_not_told_that_they_have_won():
    table = Table(game_of(["Me"]))
    ann, cat = table.start("", "")
    table.type(ann, "w")
    assert ("YOU WIN" in table.wait(1).sees(ann), "ME WINS" in table.sees(cat)) == (True, True)


# Seats


def test_leaving_a_game_in_play_asks_first_and_stops_nobody():
    table = Table()
    ann, bob, cat = table.start("", "", "")
    assert table.type(bob, "q", "q")
    assert ("Leave the game? y leaves" in table.sees(bob), "Leave" in table.sees(ann)) == (True, False)
    assert table.type(bob, "a", "y")
    assert (table.wait(1).heard, table.state, cat.seat, "Leave" in table.sees(bob)) == ([2], "playing", None, False)


def test_the_key_that_confirms_leaving_is_not_one_of_the_games():
    table = Table(game_of(controls={**CONTROLS, "add": Control("y")}))
    _, bob = table.start("", "")
    assert table.type(bob, "q", "y")
    assert not table.type(bob, "q", "enter")


def test_silence_stops_a_real_time_game_until_the_line_answers_but_not_one_of_turns():
    for tick, states in [(0.1, ["paused", "waiting", "playing"]), (None, ["playing"] * 3)]:
        table = Table(game_of(tick=tick))
        _, bob, cat = table.start("", "", "")
        table.match.fall_silent(cat, table.now)
        assert table.state == "playing"
        table.match.fall_silent(bob, table.now)
        seen = [table.wait(5).state]
        table.match.answer_again(bob, table.now)
        assert [*seen, table.state, table.wait(3).state] == states


def test_a_game_of_turns_is_not_offered_to_go_on_without_a_player():
    table = Table(game_of(tick=None), host="")
    table.type(*table.start("Bob"), KeyEvent("quit"))
    table.type(table.host, "enter")
    assert ("without" in table.sees(table.host), table.wait(9).state) == (False, "paused")


def test_a_game_that_went_on_without_a_player_stops_when_it_comes_to_ask_them():
    def prepare(board):
        board.after(30, lambda: board.open_dialog(Question.__new__(Question), player=2))

    table = Table(game_of(prepare=prepare), host="")
    table.drop(*table.start("Bob"))
    table.type(table.host, "enter")
    assert table.wait(4).state == "playing"
    assert "cannot go on until someone is Right" in table.wait(4).sees(table.host)


def test_a_closed_tabs_ticket_gives_its_seat_back_and_an_open_tabs_does_not():
    table = Table()
    ann, bob = table.start("", "")
    assert table.join(spares=(bob.ticket, ann.ticket), takes_over=True).seat is None
    table.drop(ann)
    assert table.join(spares=(bob.ticket, ann.ticket)) is ann


def test_with_no_host_a_player_can_let_in_one_who_has_come_back_from_another_browser():
    table = Table()
    ann, bob, cat = table.start("Ann", "Bob", "Cat")
    table.drop(bob)
    again = table.wait(SECONDS_TO_CLAIM).join()
    for watcher in (again, cat):
        table.type(watcher, "enter")
    assert (again.seat, cat.seat, "let them in" in table.buttons(ann)) == (None, None, True)
    table.type(ann, "enter")
    assert (again.player, again.name, cat.seat, table.wait(3).state) == (2, "Bob", None, "playing")


@pytest.mark.parametrize("has_secrets", [False, True])
def test_with_nobody_to_ask_a_watcher_can_sit_but_not_where_there_are_secrets(has_secrets):
    table = Table(game_of(["Me"], lambda board: has_secrets and board.keep_secrets()))
    table.drop(*table.start(""))
    table.type(again := table.join(), "enter")
    assert again.seat is None
    table.wait(SECONDS_TO_CLAIM).type(again, "enter")
    assert (again.seat is None) == has_secrets


def test_a_seat_that_nobody_else_wants_is_kept_however_long_it_takes():
    table = Table()
    _, bob = table.start("", "")
    table.drop(bob)
    cat = table.wait(10 * SECONDS_A_SEAT_IS_KEPT).join()
    assert (table.wait(9).join(ticket=bob.ticket), cat.seat) == (bob, None)


def test_a_game_that_offers_no_other_has_a_rematch_and_only_players_are_offered_it():
    table = Table(game_of(play_again=False))
    ann, bob, cat = table.start("", "", "")
    table.type(ann, "w")
    assert ["play again" in table.wait(9).sees(each) for each in (ann, cat)] == [True, False]
    table.type(ann, "enter")
    assert ["play again" in table.sees(each) for each in (ann, bob)] == [False, True]
    table.type(bob, "enter")
    assert table.wait(3).state == "playing"


def test_nobody_is_awaited_for_a_bots_seat(tmp_path):
    (file := tmp_path / "idle.py").write_text("class Idle:\n    def choose(self, play, player):\n        return None\n")
    table = Table(bots=[f"1={file}"])
    assert [each.player for each in table.start("", "")] == [2, None]


def test_a_host_with_a_code_still_has_the_whole_link():
    link = f"http://192.168.100.200:40123/#{'5a' * 16}"
    table = Table(host="Ann")
    table.screens = Screens(table.match, link, ["Anyone can join."], code=(code := qr_lines(link)))
    assert all(each in table.sees(table.host) for each in (*code, link, "Ann (you)", "Anyone can join."))


def test_a_seat_with_secrets_goes_to_nobody_by_itself_even_if_its_player_leaves():
    table = Table(game_of(prepare=lambda board: board.keep_secrets()))
    ann, _ = table.start("Ann", "Bob")
    watcher = table.join("Eve")
    table.match.leave(ann, table.now)
    table.wait(1000)
    assert (watcher.seat, table.join("Ann").seat) == (None, None)
    assert table.join(ticket=ann.ticket).player == 1


def test_one_who_leaves_a_seat_with_secrets_is_not_said_to_have_lost_the_connection():
    table = Table(game_of(prepare=lambda board: board.keep_secrets()))
    ann, bob = table.start("Ann", "Bob")
    table.type(bob, "q", "y")
    assert "Bob left. Their seat is kept." in table.sees(ann)
    table.drop(table.join(ticket=bob.ticket))
    assert "The connection to Bob has dropped" in table.sees(ann)


def test_a_guests_page_is_given_the_list_of_keys_as_a_table_that_it_can_word_for_a_phone():
    table = Table()
    sheet = table.screens.controls(table.join("Ann"))["sheet"]
    assert sheet["uses"][0] == {"keys": ("a",), "typed": "a", "meaning": "one more"}
    assert sheet["pad"]["buttons"][0] == {"key": "a", "label": "add"}
    assert "one more" not in "".join(sheet["lines"])


def test_a_guests_page_is_given_the_panels_of_a_game_with_secrets():
    def prepare(board):
        board.keep_secrets()
        board.set_panels({"hand": (0, 0, 40, 9)})

    table = Table(game_of(prepare=prepare, tick=None))
    ann, _ = table.start("Ann", "Bob")
    assert table.screens.controls(ann)["layout"]["panels"] == [[1, 1, 40, 9]]
