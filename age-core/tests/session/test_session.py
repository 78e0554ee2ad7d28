"""Whole games through `Session`, with no terminal and a made-up clock."""

import pytest

from age_core import AgeError, Control, KeyEvent, Playthrough, Recording, Registry, Session, UsageError


def test_a_whole_game_with_a_pause_the_help_its_end_and_another(play, shelf):
    game = play(seed=7)
    session = game.session
    assert (session.mode, session.wake_at) == ("playing", 101)
    assert "count 1 at 2" in game.type("a").wait(2).screen

    game.type("p").wait(60)
    assert (session.mode, session.wake_at) == ("paused", None)
    assert "PAUSED" in game.screen
    assert shelf.load().actions == "add ."

    game.type("?")
    assert session.mode == "help"
    assert all(words in game.screen for words in ("Count to three.", "a  one more"))
    assert game.type("a").session.mode == "paused"
    assert "count 1 at 3" in game.type("enter").wait(1).screen

    game.type("a").wait(1).type("a").wait(60)
    assert (session.mode, session.wake_at) == ("ended", None)
    assert all(words in game.screen for words in ("YOU WIN", "Score 3", "Rank 1 of 1"))
    assert shelf.load() is None

    assert "count 0 at 0" in game.type("enter").screen
    assert all(words in game.type("l").wait(1).screen for words in ("GAME OVER", "Rank 2 of 2"))
    assert [(each.seed, each.actions) for each in shelf.finished] == [(7, "add .*2 add*2"), (7, "lose")]
    assert [(each.points, each.seconds) for each in shelf.scores] == [(3, 5), (0, 1)]

    game.type("q").type("enter").wait(5)
    assert (session.closed, session.mode, len(shelf.finished)) == (True, "ended", 2)


def test_the_clock_starts_when_it_is_first_told_and_never_makes_up_time(play):
    session = play().session
    session.advance(100.5)
    assert session.playthrough.board.ticks == 0
    session.advance(101.25)
    assert session.wake_at == 102
    session.advance(500)
    assert (session.playthrough.board.ticks, session.wake_at) == (2, 501)


def test_an_unchanged_screen_is_the_same_frame(play):
    game = play().type("p")
    assert game.session.frame() is game.type("x").session.frame()


@pytest.mark.parametrize("keys", [[], ["?"]], ids=["in play", "from the help"])
def test_going_away_pauses(play, keys):
    assert play().type(*keys, KeyEvent("away")).session.mode == "paused"


def test_a_game_is_saved_every_five_seconds_and_resumes_paused(play, shelf):
    play().type("a").wait(13)
    assert (shelf.saves, shelf.load().ticks) == (2, 12)
    shares = []
    resumed = play(resume=shelf.load(), progress=shares.append)
    assert (resumed.session.mode, len(shares), shares[-1]) == ("paused", 12, 1)
    assert "count 2 at 13" in resumed.type("p", "a").wait(1).screen


def test_a_crash_goes_to_the_store_and_the_last_sound_save_stays(play, shelf):
    game = play().wait(1).type("p", "p", "!")
    with pytest.raises(ZeroDivisionError) as raised:
        game.wait(1)
    game.session.pause(game.now)
    game.session.close()
    assert raised.value.__notes__ == ["at tick 2"]
    assert [(each.actions, each.crashed) for each in shelf.crashes] == [(". crash", True)]
    assert (game.session.failed, shelf.load().actions) == (True, ".")


def test_a_crash_in_setup_goes_to_the_store(play, shelf, count):
    class Broken(count):
        def setup(self, board):
            raise KeyError

    with pytest.raises(KeyError):
        play(Broken, seed=3)
    assert [(each.seed, each.ticks, each.crashed) for each in shelf.crashes] == [(3, 0, True)]


@pytest.fixture
def duel(count):
    class Duel(count):
        """The computer takes two turns for each of the player's."""

        tick, pace, play_again = None, 2, False

        @property
        def waiting(self):
            return self.board.ticks % 3 == 0

    return Duel


def test_turns_wait_for_a_person_and_a_computers_come_at_the_pace(play, duel):
    game = play(duel)
    assert (game.session.question(), game.session.wake_at) == ("Your move?", None)
    assert game.type(KeyEvent("away")).session.mode == "playing"
    game.type("a", "a")
    assert (game.session.question(), game.session.wake_at) == (None, 102)
    game.wait(60).session.act("lose", game.now)
    assert game.session.recording().actions == "add .*2 lose"
    assert not game.type("enter").wait(1).session.closed
    assert game.wait(1).session.closed


def test_a_wrong_action_spoils_nothing_and_a_computer_can_be_hurried(play, duel):
    session = play(duel).session
    with pytest.raises(UsageError, match="Did you mean 'add'"):
        session.act("ad", 100)
    for action in (None, "add", "lose", None):
        session.act(action, 100)
    assert (session.closed, session.recording().actions) == (False, "add .")


@pytest.mark.parametrize("action", ["add", "lose"])
def test_a_status_that_fails_while_the_game_is_being_kept_is_a_crash(play, shelf, duel, action):
    class Broken(duel):
        waiting = True

        def status(self):
            return [str(1 / (1 - self.board.ticks))]

    with pytest.raises(ZeroDivisionError):
        play(Broken).session.act(action, 100)
    assert [each.actions for each in shelf.crashes] == [action]


def test_a_crash_in_resuming_is_recorded_and_a_refused_game_is_not(play, shelf, count):
    play().type("a").wait(1).type("q")
    with pytest.raises(AgeError, match="tick must be"):
        play(type("Hasty", (count,), {"tick": -1}))
    with pytest.raises(ZeroDivisionError):
        play(type("Changed", (count,), {"add": lambda *_: 1 / 0}), resume=shelf.load())
    assert [each.actions for each in shelf.crashes] == ["add"]


def test_it_runs_as_fast_as_it_is_woken(count):
    session = Session(count, registry=Registry())
    for _ in range(4):
        session.advance(session.wake_at)
    assert (session.playthrough.board.ticks, session.wake_at) == (3, 4)


def test_a_playthrough_lets_the_computers_play(duel):
    game = Playthrough(duel, registry=Registry())
    game.step("add")
    game.run_until_waiting(limit=1)
    assert (game.waiting, game.board.ticks) == (False, 2)
    game.run_until_waiting()
    assert (game.waiting, game.board.ticks) == (True, 3)


def test_controls_that_are_made_in_setup_are_played_and_resumed(play, shelf, count):
    class Late(count):
        controls = {}

        def setup(self, board):
            super().setup(board)
            self.controls = {**count.controls, "add": Control("+")}

    game = play(Late).type("+").wait(1).type("q")
    assert game.session.playthrough.doubts() == []
    assert "count 1 at 1" in play(Late, resume=shelf.load()).screen


def test_what_is_not_a_recording_is_refused_by_name():
    with pytest.raises(UsageError, match=r"dropped\.json is not a recording"):
        Recording.decode(b"[1]", "dropped.json")
