"""Scenes drawn as text, with rows separated by `/`."""

import pytest

import age_behaviours
from age_core import Blueprint, Board, Registry, char


@pytest.fixture
def scene():
    """Make a board. Each character is its own tag; a keyword gives that character's `Blueprint` arguments."""

    def draw(drawing, *rules, border="solid", seed=0, **legend):
        rows = drawing.split("/")
        board = Board(border, (len(rows[0]), len(rows)), seed, registry=Registry.of(age_behaviours))
        marks = sorted(set(drawing) - set("./"))
        board.add_level("\n".join(rows), {c: Blueprint(c, **{"shape": char(c), **legend.get(c, {})}) for c in marks})
        for rule in rules:
            board.collide(*rule)
        return board

    return draw


@pytest.fixture
def pictures():
    """The picture after each of some ticks, or after each action."""

    def film(board, ticks=1, actions=None):
        width, height = board.size
        seen = []
        for action in actions or [None] * ticks:
            board.step(action)
            seen.append("/".join(line[1 : width + 1] for line in board.frame().lines[1 : height + 1]).replace(" ", "."))
        return seen

    return film
