"""The table of what happens when one tag meets another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

BORDER = "border"
BORDER_SIDES = {(1, 0): "border.left", (-1, 0): "border.right", (0, 1): "border.top", (0, -1): "border.bottom"}
"""Each side's tag, by the normal that points from it into the board."""


class Rule(NamedTuple):
    number: int
    first: str
    responses: Sequence[Callable[[Any], object]]
    emit: str | None


class Pair:
    """All the rules between two tags."""

    __slots__ = ("blocks", "rules")

    def __init__(self) -> None:
        self.blocks = False
        self.rules: list[Rule] = []


class Rules:
    def __init__(self) -> None:
        self._by_tag: dict[str, dict[str, Pair]] = {}
        self._passing: dict[str, set[str]] = defaultdict(set)
        self.any_passing = False
        self._count = 0

    def pairs_of(self, tag: str) -> dict[str, Pair]:
        """The live table for one tag: an entity keeps it, and so sees rules that are added later."""
        return self._by_tag.setdefault(tag, {})

    def passing(self, tag: str) -> set[str]:
        """The live set of tags that one has rules with but may overlap."""
        return self._passing[tag]

    def add(self, first: str, second: str, responses: Sequence[Any], emit: str | None) -> None:
        pair = self.pairs_of(first).setdefault(second, Pair())
        self.pairs_of(second)[first] = pair
        pair.blocks = pair.blocks or any_blocks(responses)
        for one, other in ((first, second), (second, first)):
            (self.passing(one).discard if pair.blocks else self.passing(one).add)(other)
        self.any_passing = any(self._passing.values())
        pair.rules.append(Rule(self._count, first, responses, emit))
        self._count += 1


def any_blocks(responses: Sequence[Any]) -> bool:
    return any(getattr(each, "blocks", False) for each in responses)
