"""Levels drawn as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from age_core.model.blueprints import Blueprint, check_blueprint
from age_core.model.entity import Entity
from age_core.model.errors import AgeError, brief
from age_core.model.limits import Point
from age_core.model.shapes import drawn_rows

_EMPTY = " ."


def read_level(drawing: str, legend: Mapping[str, Blueprint], *, dedent: bool) -> list[tuple[Blueprint, Point]]:
    """Each blueprint that the drawing calls for and its place, in reading order."""
    if not isinstance(legend, Mapping):
        raise AgeError(f"a legend is a dict from characters to blueprints, not {brief(legend)}")
    for mark, blueprint in legend.items():
        if not isinstance(mark, str) or len(mark) != 1:
            raise AgeError(f"a legend's keys are single characters, not {brief(mark)}")
        check_blueprint(blueprint)
    placed = []
    for y, row in enumerate(drawn_rows(drawing, dedent=dedent, keep_tabs="\t" in legend)):
        for x, mark in enumerate(row):
            if mark in legend:
                placed.append((legend[mark], (x, y)))
            elif mark not in _EMPTY:
                raise AgeError(
                    f"line {y + 1}, column {x + 1} of the level has {brief(mark)}, which is not in the legend "
                    f"({' '.join(legend)})"
                )
    return placed


def check_room(placed: Sequence[tuple[Blueprint, Point]], size: Point) -> None:
    """Refuse a level that runs off the right or the bottom of a board with a solid border."""
    width = max((x + blueprint.shape._box[2] + 1 for blueprint, (x, _) in placed), default=0)
    height = max((y + blueprint.shape._box[3] + 1 for blueprint, (_, y) in placed), default=0)
    if width > size[0] or height > size[1]:
        raise AgeError(
            f"the level is blocked by the border of the {size[0]} by {size[1]} board: "
            f"it needs size = ({max(width, size[0])}, {max(height, size[1])})"
        )


def early_starters(entities: Sequence[Entity]) -> Iterator[tuple[str, str]]:
    """The tags of each entity that started before one that it relies on was there, and of that other."""
    last_added = {entity.tag: place for place, entity in enumerate(entities)}
    for place, entity in enumerate(entities):
        for behaviour in entity._movements + entity._spawn_rules:
            if hasattr(behaviour, "start"):
                later = (tag for tag in getattr(behaviour, "uses_tags", ()) if last_added.get(tag, -1) > place)
                yield from ((entity.tag, tag) for tag in later)
