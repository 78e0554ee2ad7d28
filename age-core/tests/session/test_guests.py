"""What a driver needs to seat players at other machines, and to show a session in a view of its own."""

import argparse
import signal
from types import ModuleType

import pytest

from age_core import (
    AgeError,
    Control,
    Frame,
    Game,
    KeyEvent,
    PlayCommand,
    Recording,
    Registry,
    ReplaySession,
    Session,
    controls_in_force,
    hookimpl,
    open_view,
)
from age_core.local.signals import Signals
from age_core.session.settings import parse_settings


class Menu:
    keys, waiting = ("enter", "escape"), True

    def __init__(self, board):
        self.board = board
        board.open_dialog(self)

    def step(self, given):
        if given.action is not None:
            self.board.close_dialog(self)
        if given.action == "enter":
            self.board.quit()

    def draw(self, screen):
        screen.text(0, 0, "MENU")

    def prompt(self):
        return "Quit?"


class Pair(Game):
    """Two who count."""

    tick = 1
    controls = {action: Control(action[0]) for action in ("add", "exit", "later", "menu", "win")}

    def setup(self, board):
        self.board, self.counts = board, [0, 0]
        board.add_player("Ann", keys={"add": "1"})
        board.add_player("Bob", keys={"add": "2"})
        board.on_action("add", self.add)
        board.on_action("exit", lambda event: board.quit())
        board.on_action("later", lambda event: board.after(2, board.quit))
        board.on_action("menu", lambda event: Menu(board))
        board.on_action("win", lambda event: board.win(player=event.player))

    def add(self, event):
        self.counts[event.player - 1] += 1

    def status(self):
        return [str(self.counts)]


def guest(game, key, player=2):
    return game.session.feed_guest(KeyEvent("typed", key), game.now, player)


def host(game, key):
    game.session.feed(key, game.now, player=1)


def test_a_guest_has_the_games_keys_and_not_the_shared_ones_or_the_engines(play):
    game = play(Pair)
    assert [guest(game, key) for key in ("a", "1", "2", "q", "p", "?")] == [True] + [False] * 5
    assert not game.session.feed_guest(KeyEvent("quit"), game.now, 2)
    assert "[0, 1]" in game.wait(1).screen
    assert (game.session.mode, game.session.closed) == ("playing", False)


def test_the_hosts_settings_do_not_bind_a_guest(play):
    name = play(Pair).session.playthrough.name
    game = play(Pair, _settings=parse_settings({"keys": {name: {"add": "z"}}}, "settings"))
    assert (guest(game, "z"), guest(game, "a")) == (False, True)
    host(game, "z")
    assert "[1, 1]" in game.wait(1).screen


def test_a_guest_is_not_heard_in_a_pause_and_must_be_a_player(play):
    game = play(Pair).type("p")
    assert not guest(game, "a")
    with pytest.raises(AgeError, match="3"):
        guest(game, "a", player=3)


@pytest.mark.parametrize("key", ["e", "l"])
def test_a_guest_cannot_close_the_game_by_an_action_or_a_timer(play, key):
    game = play(Pair)
    guest(game, key)
    assert "Only the host can close the game" in game.wait(4).screen
    assert (game.session.closed, game.session.playthrough.board.ticks) == (False, 4)


@pytest.mark.parametrize("first", ["guest", "host"])
def test_nor_by_acting_in_the_same_tick_as_the_host(play, first):
    game = play(Pair)
    for who in sorted(["guest", "host"], key=first.__ne__):
        guest(game, "e") if who == "guest" else host(game, "a")
    assert not game.wait(2).session.closed


def test_a_menu_from_which_a_guest_quits_stays_open_and_the_host_can_still_quit(play, driver):
    game = play(Pair)
    guest(game, "m")
    guest(game.wait(1), "enter")
    assert "MENU" in game.wait(1).screen
    recording = game.session.recording()
    assert (game.session.closed, recording.practice) == (False, False)
    watch = driver(ReplaySession(Recording.decode(recording.encode()), Pair, registry=Registry()))
    assert watch.type("end").wait(1).session.mode == "ended"
    host(game, "enter")
    assert game.wait(1).session.closed


def test_play_again_starts_a_new_game_only_after_an_end(play):
    game = play(Pair)
    first = game.session.playthrough
    game.session.play_again(game.now)
    assert game.session.playthrough is first
    guest(game, "w")
    game.wait(1).session.play_again(game.now)
    assert (game.session.mode, game.session.playthrough.board.ticks) == ("playing", 0)


def test_a_frame_from_rich_cells_has_stand_ins_and_no_control_characters():
    frame = Frame.from_rich(["é─\x1b漢"], [["#ff0000", None, "red on blue", None]])
    assert (frame.rich_lines, frame.lines) == (("é─??",), ("e-??",))
    assert frame.rich_colours[0][0] == "#ff0000"
    assert frame.colours[0][0] in ("red", "bright_red")
    with pytest.raises(AgeError, match="mauve"):
        Frame.from_rich(["a"], [["mauve"]])


class Own:
    """A view that feeds the session itself."""

    def __init__(self):
        self.told = []

    def __enter__(self):
        self.told.append("enter")
        return self

    def __exit__(self, *_):
        self.told.append("exit")

    def attach_session(self, session):
        self.session = session
        self.told.append(type(session))

    def draw(self, frame):
        self.told.append(frame)

    def read_key(self, timeout):
        self.session.feed("q", 0)


def registry_with(view):
    plugin = ModuleType("plugin")
    plugin.age_games = hookimpl(specname="age_games")(lambda: {"pair": Pair})
    plugin.age_views = hookimpl(specname="age_views")(lambda: {"own": lambda: view})
    return Registry.of(plugin)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    return tmp_path


def test_a_command_can_play_in_a_view_of_its_own_which_is_handed_the_session(home):
    parser, view = argparse.ArgumentParser(prog="age serve"), Own()
    parser.set_defaults(debug=False)  # which `age` gives to every command
    PlayCommand().configure(parser)
    assert PlayCommand().run(parser.parse_args(["pair"]), registry_with(None), view=view) == 0
    assert (view.told[:2], view.told[-1], view.session.closed) == (["enter", Session], "exit", True)


def test_controls_in_force_are_the_settings_for_a_game_that_is_not_installed(home):
    (home / "config.toml").write_text('[keys.elsewhere]\nadd = "z"')
    controls = controls_in_force("elsewhere", Pair.controls)
    assert (controls["add"].keys, controls["win"].keys) == (("z",), ("w",))


@pytest.mark.parametrize("is_nested", [False, True])
def test_open_view_closes_the_view_before_a_signal_has_its_way(home, is_nested):
    view = Own()

    def show():
        with open_view(registry_with(view), "own"):
            signal.raise_signal(signal.SIGTERM)
        view.told.append("went on")

    before = signal.signal(signal.SIGTERM, lambda *_: view.told.append("signal"))
    try:
        if is_nested:
            with Signals():
                show()
        else:
            show()
    finally:
        signal.signal(signal.SIGTERM, before)
    assert view.told == ["enter", "exit", "signal", *["went on"] * (not is_nested)]
