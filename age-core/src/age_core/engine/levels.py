"""Levels drawn as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from age_core.drawing.shapes import drawn_rows
from age_core.engine.world.blueprints import Blueprint, check_blueprint
from age_core.engine.world.entity import Entity
from age_core.errors import AgeError, brief
from age_core.limits import Point

_EMPTY = " ."


Legend = Mapping[str, Blueprint | Sequence[Blueprint] | None]


def read_legend(legend: Legend) -> dict[str, list[Blueprint]]:
    if not isinstance(legend, Mapping):
        raise AgeError(f"a legend is a dict from characters to blueprints, not {brief(legend)}")
    for mark in legend:
        if not isinstance(mark, str) or len(mark) != 1:
            raise AgeError(f"a legend's keys are single characters, not {brief(mark)}")
    return {mark: _blueprints(mark, given) for mark, given in legend.items()}


def _blueprints(mark: str, given: Blueprint | Sequence[Blueprint] | None) -> list[Blueprint]:
    several = [] if given is None else given if isinstance(given, list | tuple) else [given]
    try:
        return [check_blueprint(cast("Blueprint", blueprint)) for blueprint in several]
    except AgeError as error:
        raise AgeError(f"{brief(mark)} in the legend: {error}") from None


def read_level(
    drawing: str | Sequence[str], legend: Mapping[str, list[Blueprint]], *, dedent: bool
) -> list[tuple[Blueprint, Point]]:
    """Each blueprint that the drawing calls for and its place, in reading order."""
    if isinstance(drawing, list | tuple):
        for y, row in enumerate(drawing):
            if not isinstance(row, str) or "\n" in row:
                raise AgeError(f"row {y + 1} of the level must be one line of text, not {brief(row)}")
        rows = [row if "\t" in legend else row.expandtabs(8) for row in drawing]
    else:
        rows = drawn_rows(cast("str", drawing), dedent=dedent, keep_tabs="\t" in legend)
    placed = []
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in legend:
                placed += [(blueprint, (x, y)) for blueprint in legend[mark]]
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
    """Yield `(early, late)` for each entity whose behaviour started before a tag that it uses was all on the board."""
    last_added = {entity.tag: place for place, entity in enumerate(entities)}
    for place, entity in enumerate(entities):
        for behaviour in entity._movements + entity._spawn_rules:
            if hasattr(behaviour, "start"):
                later = (tag for tag in getattr(behaviour, "uses_tags", ()) if last_added.get(tag, -1) > place)
                yield from ((entity.tag, tag) for tag in later)
