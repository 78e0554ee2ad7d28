"""Colours as numbers: gradients, and the check that a pixel's colour is a plain ink."""

from __future__ import annotations

from collections.abc import Sequence

from age_core import AgeError, Text, rgb_of, split_colour


def check_ink(colour: str | None) -> str | None:
    Text(colour=colour)  # The core names what is wrong with a colour.
    if split_colour(colour)[1] is not None:
        raise AgeError(f"a pixel has one colour, and no paper, so it cannot be {colour!r}")
    return colour


def blend(stops: Sequence[str], steps: int) -> list[str]:
    """`steps` colours that run evenly from the first stop to the last. Whole numbers keep them the same everywhere."""
    if not isinstance(stops, list | tuple) or len(stops) < 2 or not all(stops):
        raise AgeError(f'a gradient is a list of two colours or more, such as ["yellow", "red"], not {stops!r:.60}')
    for stop in stops:
        check_ink(stop)
    levels = [rgb_of(stop) for stop in stops]
    span, colours = max(1, steps - 1), []
    for step in range(steps):
        index, part = divmod(step * (len(stops) - 1), span)
        pairs = zip(levels[index], levels[min(index + 1, len(stops) - 1)], strict=True)
        colours.append("#" + bytes(start + (end - start) * part // span for start, end in pairs).hex())
    return colours
