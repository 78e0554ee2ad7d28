import pytest

from age_core import AgeError, Blueprint, Board, Registry, rect

TILE = Blueprint("tile", rect(2, 1, "#"))


def test_a_character_of_a_level_can_stand_for_a_wider_cell():
    tiles = Board(registry=Registry()).add_level("#.#\n.#", {"#": TILE}, at=(1, 1), cell=(2, 1))
    assert [(tile.x, tile.y) for tile in tiles] == [(1, 1), (5, 1), (3, 2)]


def test_a_cell_cannot_be_empty():
    with pytest.raises(AgeError, match="a cell's size must be from 1"):
        Board(registry=Registry()).add_level("#", {"#": TILE}, cell=(0, 1))
