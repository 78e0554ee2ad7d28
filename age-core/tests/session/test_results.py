"""Each game starts fresh, is ranked fairly, and leaves a recording that can be read."""

import enum
from dataclasses import dataclass, make_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

import numpy
import pytest

from age_core import AgeError, Blueprint, Control, Game, Playthrough, Recording, Registry, UsageError, char, option
from age_core.timeline import timeline as timeline_module


def again(game, times=2):
    for _ in range(times):
        game.type("a").wait(1).type("l").wait(2).type("enter")
    game.type("q")


@pytest.fixture
def remembering(count):
    @dataclass(frozen=True)
    class Options:
        bonus: int = 0

    class Remembering(count):
        options, made = Options(), []

        def __init__(self):
            self.tally, self.steps, self.stride = {"score": 0}, iter(range(99)), [1]
            self.made.append(self)

        def setup(self, board):
            super().setup(board)
            self.state = self.tally
            self.state["score"] += self.options.bonus + next(self.steps)

        def add(self, event):
            self.state["score"] += self.stride[0]

    return Remembering


def test_each_game_of_an_object_is_fresh(play, shelf, remembering):
    again(play(remembering()), 3)
    assert len(remembering.made) == 1  # a constructor may open a file, or do anything else
    assert [each.points for each in shelf.scores] == [1, 1, 1]
    assert play(remembering, resume=shelf.finished[2]).session.mode == "ended"


def test_what_the_program_sets_on_a_game_stays_and_options_do_not(play, shelf, remembering):
    game = remembering()
    game.mode, game.stride, game.log = "mine", [5], (log := [])
    again(play(game, options={"bonus": 100}))
    game.mode = "changed"
    again(play(game), 1)
    assert [(each.mode, each.points) for each in shelf.scores] == [("mine", 105), ("mine", 105), ("changed", 5)]
    assert game.log is log
    assert not [name for name in vars(game) if name.startswith("_")]


def test_a_game_with_arguments_is_fresh_and_keeps_what_it_was_passed(play, shelf, remembering):
    class Told(remembering):
        def __init__(self, log):
            super().__init__()
            self.log = log

        def add(self, event):
            super().add(event)
            self.log.append(self.score)

    again(play(Told(log := [])))
    assert log == [1, 1]


def test_options_given_to_one_playthrough_of_an_object_are_not_the_defaults_of_the_next(remembering):
    game = remembering()
    Playthrough(game, options={"bonus": 9}, registry=Registry())
    assert Playthrough(game, registry=Registry()).game.options.bonus == 0


def test_another_length_of_tick_is_practice_even_after_a_resume(play, shelf):
    play(_tick=2).type("a").wait(2).type("q")
    assert "Practice: not ranked" in play(resume=shelf.load()).type("p", "l").wait(1).screen
    assert "Rank 1 of 1" in play(_tick=1).type("l").wait(1).screen


@pytest.mark.parametrize("points", [0, 3])
def test_a_duel_shows_a_rank_only_if_it_has_points(play, count, points):
    class Duel(count):
        score = points

        def setup(self, board):
            super().setup(board)
            board.add_player("Ann")
            board.add_player("Bob", keys={action: str(n) for n, action in enumerate(self.controls)})
            board.after(1, lambda: board.win(player=2))

    screen = play(Duel).wait(2).screen
    assert ("BOB WINS" in screen, "Rank" in screen) == (True, bool(points))


def test_a_game_can_hide_its_board_while_it_is_stopped(play):
    game = play()
    board = game.session.playthrough.board
    board.add(Blueprint("secret", char("@")), (0, 0))
    assert "@" in game.type("p").screen
    board.hides_when_paused = True
    assert ["@" in game.type(key).screen for key in "?xp"] == [False, False, True]


@pytest.mark.parametrize(
    ("score", "points"),
    [(Decimal("1.5"), 1.5), (Fraction(1, 4), 0.25), (True, 1), (10**30, 10**30), (None, None)]
    + [(each, "warning") for each in (10**400, float("nan"), Decimal("Infinity"), "12", 1j)],
    ids=lambda each: type(each).__name__,
)
def test_any_number_is_a_score_and_anything_else_is_explained(play, shelf, count, score, points):
    session = play(type("Odd", (count,), {"score": score})).type("l").wait(1).session
    assert [*(each.points for each in shelf.scores), *("warning" for _ in session.warnings)] == [points] * bool(points)


@pytest.mark.parametrize("pace", [float("nan"), float("inf"), "slow", 10**400], ids=lambda each: type(each).__name__)
def test_a_pace_that_is_not_a_finite_number_is_refused_at_once(play, count, pace):
    with pytest.raises(AgeError, match="pace must be a finite number"):
        play(type("Odd", (count,), {"tick": None, "pace": pace}))


@pytest.mark.parametrize(
    ("members", "key", "is_entered", "shows_rank"),
    [
        ({}, "l", False, False),
        ({"state": {"lives": 3}}, "l", False, False),
        ({}, "w", True, False),
        ({"ranks_by": "time"}, "l", False, False),
        ({"ranks_by": "time"}, "w", True, True),
        ({"score": 0}, "l", True, True),
        ({"score": property(lambda game: 0)}, "l", True, True),
        ({"state": {"score": 0}}, "l", True, True),
        ({"state": type("State", (), {"score": 0})()}, "l", True, True),
    ],
)
def test_a_game_with_no_score_has_no_rank_but_a_score_of_0_has(play, shelf, members, key, is_entered, shows_rank):
    class Plain(Game):
        controls = {"win": Control("w"), "lose": Control("l")}

        def setup(self, board):
            board.on_action("win", lambda event: board.win())
            board.on_action("lose", lambda event: board.lose())

    game = play(type("Variant", (Plain,), members)).type(key).wait(1)
    assert (game.session.mode, bool(shelf.scores), "Rank" in game.screen) == ("ended", is_entered, shows_rank)


def test_a_game_that_speeds_up_to_no_tick_at_all_is_still_ranked(play, shelf):
    game = play()
    game.session.playthrough.game.tick = 0
    assert "Rank 1 of 1" in game.type("l").wait(1).screen


def test_an_option_that_is_given_its_default_is_still_converted(count):
    options = make_dataclass("Options", [("speed", float, 1)])()
    game = Playthrough(type("Odd", (count,), {"options": options}), options={"speed": 1}, registry=Registry())
    assert repr(game.game.options.speed) == "1.0"


class Mood(enum.Enum):
    CALM = 1
    WILD = 2


@dataclass(frozen=True)
class OddOptions:
    lives: int = option(0, low=1)
    limit: float = float("inf")
    weight: int = Decimal(2)
    mood: Literal[Mood.CALM, Mood.WILD] = Mood.CALM
    case: Literal["a", "A"] = "A"


@pytest.mark.parametrize(
    ("attributes", "how"),
    [
        ({}, {"seed": True}),
        ({"seed": True}, {}),
        ({"revision": 2.0}, {}),
        ({"revision": "1.0.3"}, {}),
        ({"options": OddOptions()}, {}),
        ({"options": OddOptions()}, {"options": {"mood": Mood.WILD, "case": "a"}}),
    ],
)
def test_whatever_is_written_is_read(play, shelf, count, attributes, how):
    game = type("Odd", (count,), attributes)
    played = play(game, **how).type("a").wait(2).type("q").session.playthrough
    resumed = play(game, resume=shelf.load()).session.playthrough
    assert (resumed.frame(), resumed.game.options) == (played.frame(), played.game.options)


def test_what_could_not_be_read_is_not_written(count, tmp_path):
    with pytest.raises(UsageError, match="could not be read back"):
        Playthrough(count, seed=10**5000, registry=Registry()).record(tmp_path / "r.json")
    assert list(tmp_path.iterdir()) == []


def test_a_game_that_runs_out_of_ticks_leaves_a_recording_within_the_limit(play, shelf, monkeypatch):
    monkeypatch.setattr(timeline_module, "MAX_TICKS", 3)
    with pytest.raises(AgeError, match="3 ticks at most"):
        play().wait(9)
    assert Recording.decode(shelf.crashes[0].encode()).ticks == 3


def test_numpys_numbers_are_taken(count):

    @dataclass(frozen=True)
    class Options:
        level: int = 1
        speed: float = 1
        fast: bool = False
        name: str = ""

    given = {"level": numpy.int64(3), "speed": numpy.float32(0.5), "fast": numpy.True_, "name": numpy.str_("x")}
    game = Playthrough(
        type("Odd", (count,), {"options": Options()}), seed=numpy.int64(4), options=given, registry=Registry()
    )
    assert repr((game.board.seed, *vars(game.game.options).values())) == "(4, 3, 0.5, True, 'x')"
