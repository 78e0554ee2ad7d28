"""Mix colours. A view chooses what a name looks like, so a named colour is mixed as a typical terminal shows it."""

from __future__ import annotations

from functools import lru_cache

from age_core import split_colour

_TYPICAL = {
    "black": "#000000", "red": "#cd3131", "green": "#0dbc50", "yellow": "#d5c510", "blue": "#2472e8",
    "magenta": "#bc3fbc", "cyan": "#11b8cd", "white": "#d0d0d0", "grey": "#808080", "orange": "#ff8700",
    "bright_red": "#ff5555", "bright_green": "#50fa70", "bright_yellow": "#ffff55", "bright_blue": "#5fafff",
    "bright_magenta": "#ff70ff", "bright_cyan": "#55ffff", "bright_white": "#ffffff",
}  # fmt: skip

# Each new mixture is more for a terminal to redraw and for a guest to be sent, so there are only so many.
_STEPS = 8


def in_steps(share: float) -> float:
    return round(share * _STEPS) / _STEPS


@lru_cache(maxsize=4096)
def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, taken a `share` of the way to `other`."""
    if not 0 < share < 1:
        return other if share else colour
    first, second = (bytes.fromhex(_TYPICAL.get(name, name)[1:]) for name in (colour, other))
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
