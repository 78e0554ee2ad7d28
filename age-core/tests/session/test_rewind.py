import itertools
import secrets

import pytest

from age_core import Control, Game, Playthrough, Recording, Registry, ReplaySession, Session
from age_core.timeline.copier.snapshot import Snapshot
from age_core.timeline.timeline import Timeline


class Tally(Game):
    """Each press adds a random amount."""

    tick = 0.1
    controls = {"add": Control("a"), "win": Control("w")}

    def setup(self, board):
        self.board, self.state = board, {"score": 0}
        board.on_action("add", lambda event: self.add(board.random.randrange(1, 100)))
        board.on_action("win", lambda event: board.win())

    def add(self, amount):
        self.state["score"] += amount

    def status(self):
        return [f"total {self.score} at {self.board.ticks}."]


class WithAGenerator(Tally):
    def setup(self, board):
        super().setup(board)
        self.amounts = (number * number for number in itertools.count())

    def add(self, amount):
        super().add(next(self.amounts))


HIDDEN = {"presses": 0}


class WithStateInItsModule(Tally):
    def setup(self, board):
        super().setup(board)
        HIDDEN["presses"] = 0

    def add(self, amount):
        HIDDEN["presses"] += 1
        super().add(HIDDEN["presses"])


class NeverTheSame(WithAGenerator):
    def add(self, amount):
        self.state["score"] += secrets.randbits(32)


def played(driver, seconds):
    """Press a key each second, and give the status line at each tick."""
    lines = {}
    for tick in range(seconds * 10):
        driver.type(*"a" * (tick % 10 == 0)).wait(0.1001)
        lines[driver.session.playthrough.board.ticks] = status(driver)
    return lines


def status(driver):
    return driver.session.frame().lines[22].strip()


def verifies(recording, game):
    replay = ReplaySession(Recording.decode(recording.encode()), game, registry=Registry())
    replay.feed("end", 0)
    while replay.mode != "ended":
        replay.advance(0)
    return replay.playthrough.board.ticks == recording.ticks


def test_the_pause_screen_offers_it_once_there_is_a_past(play):
    driver = play(Tally).type("p")
    assert "rewind" not in driver.screen
    assert "r rewind" in driver.type("p").wait(1).type("p").screen


@pytest.mark.parametrize("game", [Tally, WithAGenerator])
def test_it_steps_back_and_forth_through_the_last_half_minute(play, game):
    driver = play(game)
    lines = played(driver, 50)
    now = max(lines)
    driver.type("p", "r")
    for key, back in [
        ("left", 5),
        (",", 6),
        ("down", 56),
        (".", 55),
        ("home", 300),
        (",", 300),
        ("up", 250),
        ("end", 0),
    ]:
        driver.type(key).wait(0)
        assert status(driver) == lines[now - back]
        assert f"REWIND -{back / 10:.2f} s" in driver.screen


@pytest.mark.parametrize("game", [Tally, WithAGenerator])
def test_going_on_from_the_past_is_practice_and_its_recording_verifies(play, shelf, game):
    driver = play(game)
    now = max(played(driver, 20))
    driver.type("p", "r", "down", "enter")
    assert (driver.session.mode, driver.session.playthrough.board.ticks) == ("playing", now - 50)
    played(driver, 12)
    driver.type("p", "r", "down", "down", "down", "enter")  # to before where it first went on from
    played(driver, 3)
    driver.type("w").wait(0.2)
    assert "Practice: not ranked" in driver.screen
    assert shelf.scores == []
    assert verifies(shelf.finished[0], game)


def test_a_look_at_the_past_changes_nothing_and_is_still_ranked(play, shelf):
    driver = play(Tally)
    lines = played(driver, 8)
    driver.type("p", "r", "home", "escape")
    assert "PAUSED" in driver.screen
    assert status(driver) == lines[max(lines)]
    driver.type("p", "w").wait(0.2)
    assert len(shelf.scores) == 1


def test_quitting_in_the_past_saves_the_present(play, shelf):
    driver = play(Tally)
    now = max(played(driver, 8))
    driver.type("p", "r", "home", "q")
    assert (shelf.load().ticks, shelf.load().practice) == (now, False)


def test_a_rewound_game_is_still_practice_when_it_is_resumed(play, shelf):
    driver = play(Tally)
    played(driver, 8)
    driver.type("p", "r", "left", "enter", "q")
    play(Tally, resume=shelf.load()).type("p", "w").wait(0.2)
    assert (len(shelf.finished), shelf.scores) == (1, [])


def test_a_resumed_game_can_be_wound_back_at_once(play, shelf):
    driver = play(Tally)
    lines = played(driver, 45)
    driver.type("q")
    assert status(play(Tally, resume=shelf.load()).type("r", "home")) == lines[max(lines) - 300]


def test_a_long_way_back_shows_its_progress_and_can_be_stopped(play):
    driver = play(WithAGenerator)
    lines = played(driver, 100)
    session, game = driver.session, driver.session.playthrough
    driver.type("p", "r", "left", "enter")
    session.advance(driver.now)
    assert "playing it again: 34%" in driver.screen
    driver.type("escape")
    assert (session.mode, session.wake_at, status(driver)) == ("paused", None, lines[max(lines)])
    assert session.playthrough is game


def test_a_game_with_state_in_its_module_is_played_again_and_not_copied(play):
    driver = play(WithStateInItsModule)
    lines = played(driver, 25)
    driver.type("p", "r", "down", "left", "left").wait(0)
    assert status(driver) == lines[max(lines) - 60]
    driver.type("enter")
    played(driver, 12)
    assert verifies(driver.session.recording(), WithStateInItsModule)


def test_a_game_that_does_not_repeat_says_so_and_goes_on(play):
    driver = play(NeverTheSame)
    lines = played(driver, 25)
    assert "NO REWIND" in driver.type("p", "r", "left").wait(0).screen
    assert status(driver.type("escape", "p")) == lines[max(lines)]


def counted(monkeypatch, cls, name):
    calls, method = [], getattr(cls, name)
    monkeypatch.setattr(cls, name, lambda *arguments: calls.append(1) or method(*arguments))
    return calls


def test_a_game_that_is_never_live_keeps_no_snapshots(driver, monkeypatch):
    snapshots = counted(monkeypatch, Snapshot, "__init__")
    Playthrough(Tally, registry=Registry()).run(".*1000")
    assert not snapshots
    driver(Session(Tally, registry=Registry())).wait(100)
    assert len(snapshots) == 7


def test_a_replay_goes_back_from_a_snapshot_and_not_from_the_start(play, driver, monkeypatch):
    live = play(Tally)
    lines = played(live, 60)
    watching = driver(ReplaySession(live.session.recording(), Tally, registry=Registry())).type("space", "end").wait(0)
    setups = counted(monkeypatch, Timeline, "set_up")
    for back, key in [(1, ","), (2, ","), (52, "left"), (102, "left")]:
        assert status(watching.type(key).wait(0)) == lines[max(lines) - back]
    assert not setups


def test_undo_works_from_the_keyboard_and_is_ranked(play, shelf):
    class Turns(Tally):
        tick = None
        controls = {**Tally.controls, "undo": Control("u", undoes=True)}

    driver = play(Turns).type("a").wait(1)
    score = driver.session.playthrough.game.score
    for key in "auw":
        driver.type(key).wait(1)
    assert [each.points for each in shelf.scores] == [score]
    assert verifies(shelf.finished[0], Turns)


def test_an_undo_that_is_impossible_is_refused_and_nothing_is_lost(play, shelf):
    class Given(WithAGenerator):
        tick = None
        controls = {**Tally.controls, "undo": Control("u", undoes=True)}

        def __init__(self, level):
            self.level = level

    driver = play(Given(3))
    for key in "aaau":
        driver.type(key).wait(1)
    assert "cannot take that back" in driver.screen
    assert "generator" in driver.session.warnings[0]
    assert status(driver.type("a").wait(1)) == "total 14 at 4."
    assert (shelf.load().actions, shelf.crashes) == ("add*4", [])
