"""Entities that sleep, and a dialog under which the board stays awake."""

import pytest

from age_core import Blueprint, BoardFacts, char, movement, spawn_rule

EGG = Blueprint("egg", char("o"))
HEN = Blueprint("hen", char("h"), spawns=[spawn_rule("lay", child=EGG, offset=(1, 0))])


def test_a_sleeper_goes_on_from_the_fraction_of_a_cell_that_it_had(scene, pictures):
    board = scene(">..", **{">": (0.5, 0)})
    (runner,) = board.entities
    board.step()
    runner.asleep = True
    assert (pictures(board, 3), runner.asleep) == ([">.."] * 3, True)
    runner.asleep = False
    assert pictures(board) == [".>."]


def test_a_sleeper_spawns_nothing_but_is_pushed(scene, pictures):
    board = scene(">h..", [(">", "hen", "push")], h=HEN)
    board.find("hen")[0].asleep = True
    assert pictures(board) == [".>h."]
    assert [entity.tag for entity in BoardFacts(board).awake] == [">"]


def test_those_that_wake_keep_the_order_of_their_creation(scene):
    board = scene(">>>.")
    for asleep in (True, False):
        for entity in reversed(board.entities):
            entity.asleep = asleep
    assert BoardFacts(board).awake == board.entities


def test_a_sleeper_that_becomes_something_else_sleeps_on(scene, pictures):
    board = scene(">.")
    (entity,) = board.entities
    entity.asleep = True
    board.become(entity, HEN)
    assert pictures(board) == ["h."]
    entity.asleep = False
    assert pictures(board) == ["ho"]


def test_a_bot_sees_a_sleeper_until_it_is_removed_and_that_one_never_wakes(scene):
    board = scene(">.")
    (entity,) = board.entities
    entity.asleep = True
    assert [tag for tag, *_ in board.footprints()] == [">"]
    board.remove(entity)
    entity.asleep = False
    assert board.footprints() == BoardFacts(board).awake == []


class Curtain:
    keys, waiting, lets_time_pass = (), False, True

    def step(self, given):
        pass

    def draw(self, screen):
        pass

    def prompt(self):
        return ""


@pytest.mark.parametrize("in_turns", [False, True])
def test_under_a_dialog_that_lets_time_pass_all_go_on_but_the_player(scene, pictures, in_turns):
    board = scene("@../>..", **{"@": Blueprint("@", char("@"), moves=[movement("steer")])})
    if in_turns:
        board.take_turns()
    board.on_action("right", lambda event: board.lose())
    board.after(2, board.win)
    board.open_dialog(Curtain())
    assert (pictures(board, actions=["right", "right"]), board.outcome) == (["@../.>.", "@../..>"], "win")
