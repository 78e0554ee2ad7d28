"""Mix colours. A view chooses what a name looks like, so a named colour is mixed as a typical terminal shows it."""

from __future__ import annotations

from functools import lru_cache

from age_core import rgb_of, split_colour

# Each new mixture is more for a terminal to redraw and for a guest to be sent, so there are only so many.
_STEPS = 8


def in_steps(share: float) -> float:
    return round(share * _STEPS) / _STEPS


@lru_cache(maxsize=4096)
def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, taken a `share` of the way to `other`."""
    if not 0 < share < 1:
        return other if share else colour
    first, second = rgb_of(colour), rgb_of(other)
    return "#" + bytes(round(start + (end - start) * share) for start, end in zip(first, second, strict=True)).hex()


@lru_cache(maxsize=4096)
def tinted(colour: str | None, tint: str, share: float) -> str:
    """A cell's colour, with both its ink and its paper taken towards `tint`."""
    ink, paper = split_colour(colour)
    return f"{mixed(ink or 'white', tint, share)} on {mixed(paper or 'black', tint, share)}"


@lru_cache(maxsize=4096)
def dimmed(colour: str | None, share: float) -> str:
    """A cell's colour, taken towards black. One that has no paper gains none, so the terminal's own still shows."""
    ink, paper = split_colour(colour)
    return tinted(colour, "black", share) if paper else mixed(ink or "white", "black", share)


@lru_cache(maxsize=4096)
def on_paper_of(under: str | None, colour: str, is_solid: bool) -> str:
    """`colour`, with the paper of the cell that it is drawn on if it has none. A solid cell's ink serves as paper."""
    paper = split_colour(under)[0 if is_solid else 1]
    return colour if paper is None or " on " in colour else f"{colour} on {paper}"
