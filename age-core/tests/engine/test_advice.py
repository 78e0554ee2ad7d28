"""A correct game is neither stopped nor scolded, and the author of a wrong one is told."""

import gc
import warnings

import pytest

from age_core import AgeError, Blueprint, Game, Playthrough, Timer, art, char, label

SPIDER, FLAG = Blueprint("spider", char("s")), Blueprint("flag", char("F"))


@pytest.fixture
def start(registry):
    def start(setup, status=tuple, **how):
        game = type("Mine", (Game,), {"setup": lambda _, board: setup(board), "status": lambda _: status()})
        return Playthrough(game, registry=registry, **how)

    return start


def find_later(board):
    board.after(5, lambda: board.find("spiker"))


def emit_later(board):
    board.on("spiked", print)
    board.after(5, lambda: board.emit("spiker"))


@pytest.mark.parametrize("setup", [find_later, emit_later])
def test_a_guess_at_spelling_ends_a_game_in_play_only_if_it_is_strict(start, setup):
    game = start(setup)
    game.run(".*9")
    assert len(game.doubts()) == 1
    with pytest.raises(AgeError, match="Did you mean 'spi"):
        start(setup, strict=True).run(".*9")


def test_a_guess_at_spelling_is_fatal_in_setup(start):
    with pytest.raises(AgeError, match="Did you mean 'spider'"):
        start(lambda board: board.find("spiker"))


def test_on_a_bare_board_a_guess_is_a_warning_once_it_has_begun(board):
    board.declare(SPIDER)
    board.step()
    with pytest.warns(UserWarning, match="Did you mean 'spider'"):
        assert board.find("spiker") == []


def test_a_rule_between_different_heights_is_doubted_until_they_can_meet(start):
    def setup(board):
        board.add(Blueprint("hero", char("@"), height=1), (0, 0))
        board.collide("hero", "flag", "pass")
        board.collide("hero", "border", "block")
        board.after(1, lambda: board.add(Blueprint("flag", char("F"), height=1), (5, 0)))

    game = start(setup)
    assert game.doubts() == ["'hero' has height 1 and 'flag' has 0, so their rule never applies."]
    game.step()
    assert game.doubts() == []


def test_an_event_that_is_emitted_before_its_handler_is_lost_with_a_warning(board):
    heard = []
    board.emit("x")
    with pytest.warns(UserWarning, match="'x' was emitted before it had a handler"):
        board.on("x", heard.append)
    board.emit("y")
    board.step()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        board.on("y", heard.append)  # in a later tick, it is a game that has begun to listen
    assert heard == []


def test_a_status_line_that_is_frozen_is_doubted(start):
    state = {"score": 0}
    game = start(lambda board: board.every(2, lambda: state.update(score=1)), lambda: [state, 7])
    game.step()
    game.frame()
    assert game.doubts() == []
    game.step()
    assert game.frame().status[0].rstrip() == "{'score': 0}"  # as it is in recordings that exist
    assert game.doubts() == ["status() gave a dict, whose changes do not show: use str()."]


class Seek:
    uses_tags = ("flag",)

    def start(self, me, tick):
        me.velocity = (len(tick.find("flag")), 0)

    def step(self, me, tick):
        return me.velocity


@pytest.mark.parametrize(("level", "together", "speed"), [("o..F", False, 0), ("o..F", True, 1), ("F..o", False, 1)])
def test_a_level_that_is_added_together_is_all_there_when_its_behaviours_start(start, level, together, speed):
    legend = {"o": Blueprint("seeker", char("o"), moves=[Seek]), "F": FLAG}
    game = start(lambda board: board.add_level(level, legend, together=together))
    assert game.board.find("seeker")[0].velocity == (speed, 0)
    assert ["together=True" in each for each in game.doubts()] == [True] * (1 - speed)


def test_the_scenery_version_of_a_height_never_comes_round_again(board):
    wall, seen = Blueprint("wall", char("#"), height=3), set()
    for _ in range(3):
        board.add(wall, (0, 0))
        seen.add(board._simulation.tick.scenery_version(3))
        board.clear()
        board.collide("wall", "wall", "block")
    assert len(seen) == 3


def test_indentation_can_be_kept(board):
    drawing = "\n    a\n     b\n    "
    assert [cell[:2] for cell in art(drawing).cells] == [(0, 0), (1, 1)]
    assert [cell[:2] for cell in art(drawing, dedent=False).cells] == [(4, 0), (5, 1)]
    assert label(drawing, dedent=False).height == 2
    assert [each.x for each in board.add_level(drawing, {"a": FLAG, "b": FLAG}, dedent=False)] == [4, 5]


def test_tabs_stop_every_eight_columns_unless_the_legend_has_one(board):
    assert [cell[0] for cell in art("a\tb").cells] == [0, 8]
    assert [cell[0] for cell in art("\n\ta\n        b").cells] == [0, 0]
    assert [each.x for each in board.add_level("F\tF", {"F": FLAG})] == [0, 8]
    assert [each.x for each in board.add_level("F\tF", {"F": FLAG, "\t": SPIDER})] == [0, 1, 2]


def test_a_level_that_is_too_large_is_told_the_size_that_it_needs(board):
    with pytest.raises(AgeError, match=r"needs size = \(78, 25\)"):
        board.add_level("F\n" * 24, {"F": FLAG}, at=(0, 1))
    assert board.entities == []


def test_timers_that_are_cancelled_do_not_pile_up_and_the_rest_keep_their_order(board):
    fired = []
    for number in range(3):
        board.after(9, lambda number=number: fired.append(number))
    for _ in range(5000):
        board.after(10**6, print).cancel()
    gc.collect()
    assert sum(type(each) is Timer and each._period == 0 for each in gc.get_objects()) < 1000
    for _ in range(9):
        board.step()
    assert fired == [0, 1, 2]
