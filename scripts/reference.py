"""The API reference, from the docstrings and the commands' own help, as plain Markdown."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from typing import Any

from age_core import COLOURS, Registry
from age_core.cli import built_in
from age_core.plugins.registry import summary_of
from scripts.exports import LIBRARIES, exports, members, parameters, spelt_out

_SECTIONS = {
    "Games": "Game Control option TextFile",
    "Blueprints": "Blueprint movement response spawn_rule Behaviour",
    "Shapes": "char rect art label bitmap Shape COLOURS split_colour rgb_of",
    "The board": "Board Entity Event Timer Handle",
    "Drawing and dialogs": "Screen Text Dialog",
    "Sounds and effects": "Sound Effect Speaker Audio",
    "Tests and bots": "Playthrough Frame Input Player Bot constant",
    "Behaviours": "Movement Response Contact SpawnRule Tick Hit check_speed check_point check_whole check_number",
    "Plugins": "hookimpl Registry Offer View LineView KeyEvent Command harmless has_doubtful_width BoardFacts",
    "Drivers": "Session ReplaySession Recording Store Score saved_game best_scores Option declared_options",
    "Commands that play": "run_command add_setup_arguments PlayCommand open_view controls_in_force "
    "effects_in_force name_in_force with_box with_text",
    "Errors": "AgeError UsageError",
}

# The members of the larger classes, under headings, as an author meets them. Any other's are in its source's order.
_GROUPS = {
    "Game": {
        "What every game has": "tick controls setup state status score result",
        "The board, options and ranking": "border size seed options mode practice ranks_by play_again",
        "In a turn-based game": "waiting prompt pace",
        "For tools and later versions": "report play revision older_revisions",
    },
    "Board": {
        "Adding and removing": "add add_level remove destroy declare clear",
        "Rules, events and timers": "collide on emit on_action after every before_tick",
        "The end": "win lose tie outcome quit",
        "Looking": "find at entities tags size border fits blockers clearance footprints scenery_versions",
        "Changing an entity": "move reshape become",
        "Time and chance": "random seed edition ticks action accepts_input",
        "What is shown": "say cue follow camera on_draw set_screen set_panels screen_size inherits_paper "
        "hides_when_paused",
        "Dialogs": "open_dialog close_dialog dialog",
        "Memory": "remember recall recall_best",
        "Players": "add_player players input turn winner key_lines name_of keep_secrets viewer",
        "Taking turns, and undo": "take_turns phase free_action spend_turn skip_undo clear_undo",
        "With no game": "step frame go",
    },
    "Entity": {
        "What it is, and where": "tag x y velocity health data alive asleep visible seen_by player",
        "Its form": "shape cells centre height blueprint",
        "For behaviours": "movements travels ticks_outside is_border",
    },
    "Event": {"Members": "first second player at text normal data name board"},
    "Tick": {
        "This tick": "number edition action held input random shared shared_about",
        "Looking": "find at entities tags size border fits blockers clearance footprints "
        "scenery_version scenery_versions",
        "Changing": "reshape emit remove destroy",
    },
    "Playthrough": {
        "Playing": "run step run_until_waiting waiting",
        "Looking": "game board frame cues ascii_codes controls players dialog screen_size name doubts",
        "Keeping": "record fork",
    },
    "Session": {
        "A driver's loop": "advance frame wake_at feed closed close",
        "Looking": "mode playthrough controls features result recording failed notice warnings",
        "Sounds and effects": "on_sound music muted shows_effects effects_are_running",
        "Seats, names and secrets": "bots set_bot set_names frame_for viewer curtain",
        "For other kinds of driver": "pause unpause play_again question act feed_guest set_guests ending",
        "For a driver with screens of its own": "draws_boxes offers_rewind is_rewinding",
    },
}

_GYMNASIUMS = ("action_space", "metadata", "observation_space", "render_mode")  # Its own manual describes these.

_OPENING = """# API

All that `age_core` exports, besides `__version__`; then what each library exports; and last, [every command and
flag](#commands). Import from the top of a package: its submodules, and names that begin with `_`, may change.

A class shown without arguments is not for you to construct, unless it is a `Game` or an error.
`Point` is a pair of whole numbers, and `Velocity` a pair of numbers. A `BehaviourLike` is a name, a class,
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
    for package in LIBRARIES:
        blocks += _library(package)
    return "\n\n".join([*blocks, *_commands()]) + "\n"


def _library(package: str) -> Iterator[str]:
    yield f"## {package}"
    exported = exports(package).values()
    if constants := [thing for thing in exported if thing.is_attribute]:
        yield "\n".join(f"- `{thing.name}`: {_docstring(thing)}" for thing in constants)
    for thing in exported:
        yield from () if thing.is_attribute else _entry(thing, f"{package}.")


def _commands() -> Iterator[str]:
    yield "## Commands"
    offered = {offer.name: offer.factory for offer in Registry.discover().offers("command")}
    for name, factory in {**built_in.age_commands(), **offered}.items():
        command, parser = factory(), argparse.ArgumentParser(prog=f"age {name}", add_help=False)
        command.configure(parser)
        yield from (f"### age {name}", summary_of(command))
        yield "\n".join(f"- `{_usage(action)}`: {action.help}" for action in parser._actions)


def _usage(action: argparse.Action) -> str:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    return " ".join([", ".join(action.option_strings), value]).strip()


def _entry(thing: Any, prefix: str = "") -> Iterator[str]:
    yield f"### {prefix}{thing.name}"
    if parameters(thing) is not None:
        yield f"```python\n{_signature(thing)}\n```"
    yield _docstring(thing)
    if thing.name == "COLOURS":
        yield ", ".join(f"`{name}`" for name in COLOURS)
    if thing.is_class and (
        named := {member.name: member for member in members(thing) if member.name not in _GYMNASIUMS}
    ):
        groups = _GROUPS.get(thing.name, {"Members": " ".join(named)})
        if astray := named.keys() ^ " ".join(groups.values()).split():
            raise LookupError(f"the groups of {thing.name} in {__name__} differ from it in {', '.join(sorted(astray))}")
        for heading, names in groups.items():
            yield f"{heading}:"
            yield "\n".join(_row(named[name]) for name in names.split())


def _row(member: Any) -> str:
    return f"- `{_signature(member)}`<br>\n  {' '.join(_docstring(member).split())}"


def _docstring(thing: Any) -> str:
    if thing.docstring is None:
        raise LookupError(f"{thing.path} is public, and needs a docstring")
    return str(thing.docstring.value)


def _signature(thing: Any) -> str:
    given = parameters(thing)
    if given is None:
        if thing.annotation is None or thing.name.isupper():
            return str(thing.name)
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
