"""Boards as text, with rows separated by `/`, and the difference between two such pictures."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from age_core import Board


class Picture(str):
    """A string that knows it is a picture, so that a failed comparison can be drawn."""

    __slots__ = ()


def picture_of(board: Board) -> Picture:
    width, height = board.size
    rows = board.frame().play_area[:height]
    return Picture("/".join(row[:width] for row in rows).replace(" ", "."))


def explain(left: object, right: object) -> list[str] | None:
    """Lines that show how two pictures, or two lists of them, differ. None if they are something else."""
    for got, expected in ((left, right), (right, left)):
        if isinstance(got, Picture) and isinstance(expected, str):
            return ["the pictures differ", *_side_by_side(got, expected)]
        if _holds(got, Picture) and _holds(expected, str):
            assert isinstance(got, list)
            assert isinstance(expected, list)
            return _first_difference(got, expected)
    return None


def _holds(value: object, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, kind) for each in value)


def _first_difference(got: Sequence[str], expected: Sequence[str]) -> list[str]:
    for number, (seen, wanted) in enumerate(zip(got, expected, strict=False), 1):
        if seen != wanted:
            return [f"picture {number} of {len(got)} differs", *_side_by_side(seen, wanted), f"all: {list(got)}"]
    return [f"there are {len(got)} pictures, not {len(expected)}", f"all: {list(got)}"]


def _side_by_side(got: str, expected: str) -> list[str]:
    rows = [("expected", "got"), *zip_longest(expected.split("/"), got.split("/"), fillvalue="")]
    width = max(len(cell) for row in rows for cell in row)
    marks = ["wrong", *("".join(".^"[a != b] for a, b in zip_longest(*row)) for row in rows[1:])]
    return [f"{wanted:{width}}   {seen:{width}}   {mark}" for (wanted, seen), mark in zip(rows, marks, strict=True)]
