"""A bot takes a person's seat, and its moves are recorded as a person's are."""

import collections
import itertools
import json
import pickle
import random
import runpy
import types

import pytest

from age_core import AgeError, Control, Game, Playthrough, Registry, Session, UsageError, hookimpl, run_command


class Nim(Game):
    """Whoever takes the last stick wins."""

    tick, pace, rival = None, 0.5, ""
    controls = {"one": Control("1"), "two": Control("2"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.board, self.sticks, self.score = board, 10, 1
        board.add_player("Ann")
        board.add_player("Rival", bot=self.rival)
        board.turn = 1
        board.on_action("one", lambda event: self.take(1))
        board.on_action("two", lambda event: self.take(2))

    def take(self, count):
        self.sticks -= count
        if self.sticks <= 0:
            self.board.win(player=self.board.turn)
        self.board.turn = 3 - self.board.turn

    def status(self):
        return [f"sticks {self.sticks}"]


class Always:
    def __init__(self, move: str = "two"):
        self.move = move

    def choose(self, play, player):
        return self.move


class Slow(Always):
    def think(self, play, player):
        for _ in range(5):
            play.fork(seed=1).step("one")
            yield
        return "one"


class Naughty:
    def __init__(self, how: str):
        self.how = how

    def choose(self, play, player):
        eval(self.how)
        return "one"


BOTS = types.ModuleType("bots")
BOTS.age_bots = hookimpl(lambda: {"always": Always, "slow": Slow, "naughty": Naughty})


@pytest.fixture
def against(driver, shelf):
    return lambda *bots, game=Nim, **how: driver(
        Session(game, bots=bots, store=shelf, registry=Registry.of(BOTS), **how)
    )


def test_it_replies_at_the_games_pace_and_a_replay_needs_no_bot(against):
    player = against("2=always").type("1", "1").wait(0.4)
    assert "sticks 9" in player.screen
    assert "sticks 7" in player.wait(0.2).screen
    recording = player.wait(5).session.recording()
    assert (recording.actions, recording.bots) == ("one two", ["2=always"])
    run = Playthrough(Nim, registry=Registry())
    run.run(recording.actions)
    assert run.game.sticks == 7


def test_a_game_can_offer_a_rival_which_the_player_can_change(against):
    class Solo(Nim):
        rival = "always:move=one"

    assert against(game=Solo).type("1").wait(1).session.recording().actions == "one*2"
    assert against("2=none", game=Solo).type("1").wait(1).session.bots == {}


def test_a_resumed_game_has_its_bot_but_never_runs_a_file(against, shelf, tmp_path):
    against("2=always").type("1", "q")
    assert "sticks 7" in against(resume=shelf.load()).type("p").wait(1).screen
    (file := tmp_path / "mine.py").write_text("class Mine:\n    def choose(self, play, player):\n        return 'one'")
    saved = against(f"2={file}").type("1").wait(1).session.recording()
    with pytest.raises(UsageError, match="never runs a file"):
        against(resume=saved)
    assert against(f"2={file}", resume=saved).session.playthrough.game.sticks == 8


def test_undo_takes_back_the_bots_reply_and_the_move_before(against):
    player = against("2=always").type("1").wait(1).type("2").wait(1).type("u").wait(5)
    assert ("sticks 7" in player.screen, player.session.playthrough.board.turn) == (True, 1)


def test_while_it_thinks_the_screen_says_so_and_pause_works(against):
    player = against("2=slow").type("1")
    player.session.advance(player.now)
    assert "Rival is thinking" in player.screen
    assert "sticks 9" in player.type("p").wait(9).screen
    assert "thinking" not in player.type("p").wait(1).screen
    assert "sticks 8" in player.screen


def test_a_result_against_a_bot_has_its_own_table_and_a_bots_own_has_none(against, shelf):
    against("1=always", "2=always").wait(9)
    player = against("2=always")
    for _ in range(3):
        player.type("2").wait(1)
    assert (len(shelf.finished), [score.mode for score in shelf.scores]) == (2, ["against always"])
    assert "YOU WIN" in player.screen


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("always:move=three", "unknown action 'three'"),
        ("naughty:how=1/0", "ZeroDivisionError"),
        ("naughty:how=__import__('sys').exit()", "SystemExit"),
        ("naughty:how=play.step('one')", "may step only a fork"),
        ("naughty:how=play.board.random.random()", "has changed the game"),
        ("naughty:how=setattr(play.game, 'hidden', 1)", "has changed the game"),
        ("naughty:how=delattr(play.game, 'sticks')", "has changed the game"),
        ("naughty:how=play.board.quit()", "has changed the game"),
    ],
)
def test_a_bot_that_fails_or_meddles_is_named_and_the_game_is_saved(against, shelf, bot, cause):
    player = against(f"2={bot}").type("1")
    with pytest.raises(AgeError, match=f"the bot .{bot[:6]}.*{cause}"):
        player.wait(1)
    player.session.close()
    assert Session(Nim, resume=shelf.load(), registry=Registry.of(BOTS)).playthrough.game.sticks == 9


@pytest.mark.parametrize(("bot", "cause"), [("3=always", "1 or 2"), ("2=allways", "always"), ("2=always:x=1", "'x'")])
def test_a_wrong_bot_is_refused(against, bot, cause):
    with pytest.raises(UsageError, match=cause):
        against(bot)


def test_with_secrets_it_has_only_its_own_screen(against):
    class Hidden(Nim):
        def setup(self, board):
            super().setup(board)
            board.keep_secrets()

        def status(self):
            return [f"eyes {self.board.viewer}"]

    player = against("2=naughty:how=str(play.frame()).index('eyes 2')", game=Hidden).type("1").wait(1)
    assert ("eyes 1" in player.screen, player.session.playthrough.game.sticks) == (True, 8)
    with pytest.raises(AgeError, match="keeps secrets"):
        against("2=naughty:how=play.game", game=Hidden).type("1").wait(1)


def test_in_real_time_it_is_asked_before_each_tick(against, count):
    assert against("1=always:move=add", game=count).wait(3.5).session.playthrough.board.outcome == "win"


def test_age_run_takes_only_the_peoples_moves_from_its_script(tmp_path, capsys):
    (file := tmp_path / "two.py").write_text("class Two:\n    def choose(self, play, player):\n        return 'two'")
    (game := tmp_path / "nim.py").write_text(f"from {__name__} import Nim as Base\nclass Nim(Base): pass")
    both = ["--bot", f"1={file}"]
    for more, ticks in [(["--actions", "one one"], 4), (both, 5), ([*both, "--ticks", "3"], 3)]:
        assert run_command(["run", str(game), "--json", "--bot", f"2={file}", *more]) == 0
        assert json.loads(capsys.readouterr().out)["tick"] == ticks


def test_age_run_never_takes_an_idle_bots_move_from_its_script(tmp_path, capsys):
    (file := tmp_path / "idle.py").write_text("class Idle:\n    def choose(self, play, player): pass")
    (game := tmp_path / "nim.py").write_text(f"from {__name__} import Nim as Base\nclass Nim(Base): pass")
    assert run_command(["run", str(game), "--bot", f"2={file}", "--actions", "one two"]) == 0
    assert "sticks 9" in capsys.readouterr().out


def test_a_failure_is_traced_to_its_line_and_no_replay_is_said_to_show_it(tmp_path, capsys):
    (file := tmp_path / "bad.py").write_text("class Bad:\n    def choose(self, play, player):\n        1 / 0")
    (game := tmp_path / "nim.py").write_text(f"from {__name__} import Nim as Base\nclass Nim(Base): pass")
    assert run_command(["run", str(game), "--bot", f"1={file}", "--record", str(tmp_path / "game.json")]) == 1
    said = " ".join(capsys.readouterr().err.split())
    assert ("bad.py line 3" in said, "to see the game so far" in said) == (True, True)


IN_A_MODULE = f"""
import functools
from {__name__} import Nim
TAKEN = []

@functools.cache
def row(count): return ["|"] * count

class Kept(Nim):
    def take(self, count):
        super().take(count)
        %s
"""


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize("deed", ["TAKEN.append(count)", "row(self.sticks)"])
def test_a_bot_that_forks_is_not_blamed_for_what_the_game_keeps_in_its_module(against, tmp_path, deed, is_imported):
    (file := tmp_path / "kept.py").write_text(IN_A_MODULE % deed)
    game = runpy.run_path(str(file))["Kept"] if is_imported else file
    player = against("2=slow", game=game).type("1").wait(1).type("1").wait(1)
    assert "sticks 6" in player.screen


def test_a_bot_that_changes_a_global_of_the_game_is_caught(against, tmp_path):
    (file := tmp_path / "kept.py").write_text(IN_A_MODULE % "TAKEN.append(count)")
    with pytest.raises(AgeError, match="has changed the game"):
        against("2=naughty:how=play.game.take.__globals__['TAKEN'].clear()", game=file).type("1").wait(1)


def test_a_bot_that_draws_from_the_module_random_leaves_the_games_dice_alone(against):
    class Lucky(Nim):
        def setup(self, board):
            super().setup(board)
            random.seed(1)
            self.rolls = []

        def take(self, count):
            super().take(count)
            self.rolls.append(random.random())

    rolls = against("2=naughty:how=random.random()", game=Lucky).type("1").wait(1).session.playthrough.game.rolls
    plain = Playthrough(Lucky, registry=Registry())
    plain.run("one one")
    assert rolls == plain.game.rolls


def test_with_secrets_a_bot_is_not_blamed_for_what_open_moves_fills_in(against):
    class Hidden(Nim):
        def setup(self, board):
            super().setup(board)
            board.keep_secrets()
            self.barred = collections.defaultdict(bool)

        def open_moves(self):
            return [] if self.barred[self.sticks] else ["two"]

    assert "sticks 7" in against("2=always", game=Hidden).type("1").wait(1).screen


class Dice(Game):
    tick = None
    controls = {"roll": Control("r"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.rolls = []
        board.on_action("roll", lambda event: self.rolls.append(board.random.random()))


class SlowDice(Dice):
    def setup(self, board):
        super().setup(board)
        self.unknown = itertools.count()


@pytest.mark.parametrize("game", [Dice, SlowDice])
def test_a_fork_with_a_seed_has_other_dice_for_good(game, tmp_path):
    real = Playthrough(game, registry=Registry())
    real.run("roll*3")
    one, same, other = real.fork(seed=1), real.fork(seed=1).fork(), real.fork(seed=2)
    for run in (real, one, same, other):
        run.run("roll*25")
    assert one.game.rolls == same.game.rolls == one.fork().game.rolls != other.game.rolls
    one.run("undo*27 roll*9")
    assert set(one.game.rolls) & set(real.game.rolls) == set(real.game.rolls[:1])
    assert one.fork().game.rolls == one.game.rolls
    for keep in (lambda: one.record(tmp_path / "x.json"), lambda: pickle.dumps(one)):
        with pytest.raises(AgeError, match="other dice"):
            keep()
