"""Levels drawn as text."""

from __future__ import annotations

from collections.abc import Mapping

from age_core.model.blueprints import Blueprint, check_blueprint
from age_core.model.checks import Point
from age_core.model.drawings import drawn_rows
from age_core.model.errors import AgeError, brief

_EMPTY = " ."


def read_level(drawing: str, legend: Mapping[str, Blueprint]) -> list[tuple[Blueprint, Point]]:
    """Each blueprint that the drawing calls for and its place, in reading order."""
    if not isinstance(legend, Mapping):
        raise AgeError(f"a legend is a dict from characters to blueprints, not {brief(legend)}")
    for mark, blueprint in legend.items():
        if not isinstance(mark, str) or len(mark) != 1:
            raise AgeError(f"a legend's keys are single characters, not {brief(mark)}")
        check_blueprint(blueprint)
    placed = []
    for y, row in enumerate(drawn_rows(drawing)):
        for x, mark in enumerate(row):
            if mark in legend:
                placed.append((legend[mark], (x, y)))
            elif mark not in _EMPTY:
                raise AgeError(
                    f"line {y + 1}, column {x + 1} of the level has {brief(mark)}, which is not in the legend "
                    f"({' '.join(legend)})"
                )
    return placed
