"""Heights, and the things that are only there to be seen."""

from collections.abc import Sequence

from age_core import Behaviour, Blueprint, Shape, art, char, label, movement, spawn_rule

FAR, NEAR, ACTION, FLASH, CLOUD, WORDS = range(-2, 4)


def animation(forms: Sequence[Shape], every: int) -> Behaviour:
    return movement("cycle", forms=tuple(forms), every=every)


def _flash(tag: str, forms: Sequence[Shape], every: int) -> Blueprint:
    moves = [animation(forms, every), movement("expire", ticks=len(forms) * every)]
    return Blueprint(tag, forms[0], height=FLASH, moves=moves)


SPARK = _flash("spark", [char("X", colour="bright_white"), char("+", colour="yellow")], every=2)
EXPLOSION = _flash(
    "explosion",
    [
        art("\n".join(rows), colour=colour)
        for colour, *rows in (
            ("bright_white", "  _  ", " (#) ", "  '  "),
            ("bright_yellow", r" \|/ ", "-=#=-", r" /|\ "),
            ("orange", "\\ ' /", "-   -", "/ . \\"),
            ("grey", "'   '", "     ", ".   ."),
        )
    ],
    every=2,
)


def explodes(x: int = 0, y: int = 0) -> Behaviour:
    return spawn_rule("on_destroy", child=EXPLOSION, offset=(x, y))


def banner(text: str, colour: str = "bright_white") -> Blueprint:
    return Blueprint("banner", label(text, colour=colour), height=WORDS, moves=[movement("expire", ticks=45)])
