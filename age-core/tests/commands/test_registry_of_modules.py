"""A registry built from modules alone."""

from types import ModuleType

import pytest

from age_core import AgeError, Blueprint, Board, Registry, char, hookimpl


class Drift:
    """Drift to the right.

    For ever.
    """

    def step(self, me, tick):
        return (1, 0)


def plugin(name, **movements):
    module = ModuleType(name)
    module.age_movements = hookimpl(lambda: movements)
    return module


def test_a_board_resolves_names_in_the_registry_that_it_is_given_and_no_other():
    leaf = Blueprint("leaf", char("*"), moves=["drift"])
    board = Board(registry=Registry.of(plugin("wind", drift=Drift)))
    entity = board.add(leaf, at=(0, 0))
    board.step()

    assert entity.x == 1
    with pytest.raises(AgeError, match="unknown movement 'drift'"):
        Board(registry=Registry()).add(leaf, at=(0, 0))


def test_offers_come_in_order_of_name_with_the_first_line_of_their_docstring():
    offers = Registry.of(plugin("wind", sway=Drift, drift=Drift)).offers("movement")

    assert [each.qualified_name for each in offers] == ["wind:drift", "wind:sway"]
    assert offers[0].summary == "Drift to the right."


def test_a_clash_is_settled_only_by_naming_the_distribution():
    registry = Registry.of(plugin("west_wind", drift=Drift), plugin("tide", drift=dict))

    with pytest.raises(AgeError, match="tide:drift or west_wind:drift"):
        registry.lookup("movement", "drift")
    assert registry.lookup("movement", "West-Wind:drift").factory is Drift


def test_one_module_given_twice_does_not_clash_with_itself():
    wind = plugin("wind", drift=Drift)

    assert Registry.of(wind, wind).lookup("movement", "drift").factory is Drift


def test_an_unknown_kind_is_refused():
    with pytest.raises(AgeError, match="Did you mean 'movement'"):
        Registry().offers("movements")
