import pytest

from age_core import Blueprint, Board, Registry, char, movement


class Go:
    def __init__(self, wish):
        self.wish = wish

    def step(self, me, tick):
        return self.wish


def hits(*things):
    """The normals of the hits between a and b, in two ticks."""
    board, normals = Board(border="view", registry=Registry()), []
    for tag, at, wish in things:
        board.add(Blueprint(tag, char(tag), moves=[movement(Go, wish=wish)]), at=at)
    board.collide("a", "b", emit="met")
    board.on("met", lambda event: normals.append(event.normal))
    board.step()
    board.step()
    return normals


@pytest.mark.parametrize(("dx", "dy"), [(1, 1), (1, -1), (-1, 1), (-1, -1)])
@pytest.mark.parametrize("order", [list, reversed])
def test_two_that_swap_places_corner_to_corner_make_one_hit(dx, dy, order):
    assert hits(*order([("a", (5, 5), (dx, dy)), ("b", (5 + dx, 5 + dy), (-dx, -dy))])) == [(-dx, -dy)]


def test_two_that_pass_on_different_diagonals_make_none():
    assert hits(("a", (5, 5), (1, 1)), ("b", (6, 4), (-1, -1))) == []
