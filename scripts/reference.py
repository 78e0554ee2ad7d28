"""The API reference, from the docstrings, as plain Markdown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from age_core import COLOURS
from scripts.exports import exports, members, parameters, spelt_out

_SECTIONS = {
    "Games": "Game Control option TextFile Playthrough",
    "Players": "Input Player",
    "The board": "Board Entity Event Timer Frame",
    "Drawing and dialogs": "Screen Text Dialog",
    "Blueprints": "Blueprint movement response spawn_rule Behaviour",
    "Shapes": "char rect bitmap art label Shape COLOURS split_colour",
    "Behaviours": "Movement Response Contact SpawnRule Tick Hit check_speed check_point check_whole",
    "Plugins": "hookimpl Registry Offer View LineView KeyEvent Command harmless",
    "Drivers": "Session ReplaySession Recording Store Score saved_game best_scores Option declared_options",
    "Commands that play": "run_command add_setup_arguments PlayCommand open_view controls_in_force",
    "Errors": "AgeError UsageError",
}

_OPENING = """# API

All that `age_core` exports, besides `__version__`. Import from `age_core` itself: its submodules, and names that begin
with `_`, may change. A class shown without arguments is not for you to construct, unless it is a `Game`
or an error. `Point` is a pair of whole numbers, and `Velocity` a pair of numbers. A `BehaviourLike` is a name, a class,
or what `movement`, `response` or `spawn_rule` returns.
"""


def api_page() -> str:
    exported = exports("age_core")
    placed = [name for names in _SECTIONS.values() for name in names.split()]
    if missing := exported.keys() - {*placed, "__version__"}:
        raise LookupError(f"give {', '.join(sorted(missing))} a section in {__name__}")
    blocks = [_OPENING.strip()]
    for title, names in _SECTIONS.items():
        blocks.append(f"## {title}")
        for name in names.split():
            blocks += _entry(exported[name])
    return "\n\n".join(blocks) + "\n"


def _entry(thing: Any) -> Iterator[str]:
    yield f"### {thing.name}"
    if parameters(thing) is not None:
        yield f"```python\n{_signature(thing)}\n```"
    yield _docstring(thing)
    if thing.name == "COLOURS":
        yield ", ".join(f"`{name}`" for name in COLOURS)
    if thing.is_class and (rows := [_row(each) for each in members(thing)]):
        yield "Members:"
        yield "\n".join(rows)


def _row(member: Any) -> str:
    return f"- `{_signature(member)}`<br>\n  {' '.join(_docstring(member).split())}"


def _docstring(thing: Any) -> str:
    if thing.docstring is None:
        raise LookupError(f"{thing.path} is public, and needs a docstring")
    return str(thing.docstring.value)


def _signature(thing: Any) -> str:
    given = parameters(thing)
    if given is None:
        is_default = thing.is_attribute and thing.value is not None and "class-attribute" in thing.labels
        return f"{thing.name}: {thing.annotation}" + (f" = {spelt_out(thing.value)}" if is_default else "")
    words: list[str] = []
    for each in given:
        stars = {"var_positional": "*", "var_keyword": "**"}.get(each.kind.name, "")
        if each.kind.name == "keyword_only" and not any(word.startswith("*") for word in words):
            words.append("*")
        default = "" if stars or each.default is None else f" = {spelt_out(each.default)}"
        words.append(f"{stars}{each.name}: {each.annotation}{default}")
    returns = f" -> {thing.returns}" if thing.is_function and str(thing.returns) != "None" else ""
    owner = f"{thing.parent.name}." if "classmethod" in thing.labels else ""
    return f"{owner}{thing.name}({', '.join(words)}){returns}"
