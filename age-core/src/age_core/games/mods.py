"""Read mods such as `move enemy=chase:target=ship`, and refuse those that cannot work."""

from __future__ import annotations

import ast
import contextlib
import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from age_core.drawing.shapes import char
from age_core.engine.world.blueprints import BORDER_TAGS, Behaviour, BehaviourKind, Blueprint, Factory, is_border
from age_core.engine.world.factory import CHILD, Mod, construct
from age_core.engine.world.names import Names
from age_core.errors import AgeError, BehaviourError, UsageError, brief, unknown
from age_core.games.options import Option
from age_core.plugins.registry import Registry

MOD_FORMS = {"move": "TAG=NAME", "collide": "TAG,TAG=NAME", "spawn": "TAG=NAME"}

_KINDS: dict[str, BehaviourKind] = {"move": "movement", "collide": "response", "spawn": "spawn rule"}
_SIMPLE_TYPES = {kind.__name__: kind for kind in (bool, int, float, str)}
_LONGEST_MOD = 1000
_LATER = "A game that makes it only later must pass its blueprint to board.declare() in setup."
_NEXT_ARGUMENT = re.compile(r",(?=\s*[A-Za-z_][\w-]*\s*=)")


def read_mods(texts: Sequence[str], registry: Registry) -> list[Mod]:
    if isinstance(texts, str):
        raise UsageError(f"give mods in a list, not as {brief(texts)} alone")
    mods = []
    for text in texts:
        with _blaming(text):
            mods.append(_read_mod(text, registry))
    return mods


def check_names(mods: Sequence[Mod], names: Names, actions: Sequence[str]) -> None:
    """Once the game is set up, refuse a mod that names a tag or an action that the game does not have."""
    for mod in mods:
        with _blaming(mod.text):
            made = construct(mod.behaviour, cast("Factory", mod.behaviour.source))
            tags = names.tags_of_the_game()
            offered = tags.union(BORDER_TAGS) if mod.behaviour.kind == "response" else tags
            for tag in (*mod.tags, *getattr(made, "uses_tags", ())):
                if tag not in offered:
                    raise AgeError(f"{unknown('tag', tag, offered)} {_LATER}")
            for action in getattr(made, "uses_actions", ()):
                if action not in actions:
                    raise AgeError(unknown("action", action, actions))


@contextlib.contextmanager
def _blaming(text: str) -> Iterator[None]:
    try:
        yield
    except BehaviourError:  # This is the plugin's fault, and not the player's.
        raise
    except AgeError as error:
        raise UsageError(f"--{str(text)[:80]}: {error}") from None


def _read_mod(text: str, registry: Registry) -> Mod:
    word, _, rest = text.partition(" ")
    if word not in _KINDS:
        raise AgeError(unknown("kind of mod", word, _KINDS))
    if len(text) > _LONGEST_MOD:
        raise AgeError(f"a mod is {_LONGEST_MOD:,} characters at most")
    kind = _KINDS[word]
    subject, _, call = rest.partition("=")
    tags = tuple(tag.strip() for tag in subject.split(","))
    if len(tags) != MOD_FORMS[word].count("TAG") or not all(tags) or not call.strip():
        raise AgeError(f"write {MOD_FORMS[word]}, or {MOD_FORMS[word]}:ARGUMENT=VALUE,...")
    if all(map(is_border, tags)):
        raise AgeError("the border is not an entity: name a tag of the game")
    name, given = split_call(call.strip())
    if any(offer.name == name.partition(":")[0] != name for offer in registry.offers(kind)):
        raise AgeError(f"write arguments as {name.partition(':')[0]}:ARGUMENT=VALUE,...")
    offer = registry.lookup(kind, name)
    factory = offer.factory
    parameters = _parameters(factory)
    arguments = {key: _value(key, value, parameters.get(key)) for key, value in given.items()}
    if kind == "spawn rule" and CHILD in parameters:
        if CHILD in arguments:
            raise AgeError("the child cannot be chosen: it is a copy of the spawner")
        arguments[CHILD] = Blueprint(tags[0], char("?"))  # This stands in until there is a spawner to copy.
    construct(Behaviour(kind, name, arguments), factory)
    return Mod(text, tags, Behaviour(kind, factory, arguments), offer.distribution)


def built(kind: Any, name: str, factory: Factory, given: dict[str, str]) -> Any:
    """Call a factory with arguments that are still text."""
    parameters = _parameters(factory)
    arguments = {key: _value(key, value, parameters.get(key)) for key, value in given.items()}
    return construct(Behaviour(kind, name, arguments), factory)


def split_call(call: str) -> tuple[str, dict[str, str]]:
    """The name in `[distribution:]name[:argument=value,...]`, and the text of each argument."""
    if "=" not in call:
        return call.removesuffix(":"), {}
    name = call.partition("=")[0].rpartition(":")[0]
    if not name:
        raise AgeError("put a colon between the name and its arguments, as in NAME:ARGUMENT=VALUE")
    pairs = (argument.partition("=") for argument in _NEXT_ARGUMENT.split(call[len(name) + 1 :]))
    return name, {key.strip(): value.strip() for key, _, value in pairs}


def _parameters(factory: Factory) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(factory).parameters)
    except (TypeError, ValueError):  # a class written in C may not say
        return {}


def _value(name: str, text: str, parameter: inspect.Parameter | None) -> Any:
    """A value of the type that the factory asks for; or else what the text looks like."""
    kind = None if parameter is None else _simple_type(parameter)
    if kind is str:
        return text
    value = _literal(text)
    if kind is int and isinstance(value, float) and parameter is not None and parameter.annotation is parameter.empty:
        kind = float  # A default of 1 says that a number is wanted, but not that it must be whole.
    if kind is None or (value is None and parameter is not None and parameter.default is None):
        return value
    return Option(name, kind, default=object()).convert(text if kind is bool or value is None else value)


def _simple_type(parameter: inspect.Parameter) -> type | None:
    annotation = parameter.annotation
    if annotation is parameter.empty:
        annotation = type(parameter.default)
    written = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return _SIMPLE_TYPES.get(written.removesuffix(" | None"))


def _literal(text: str) -> Any:
    if fraction := re.fullmatch(r"(-?\d{1,9})/([1-9]\d{0,8})", text):
        return int(fraction[1]) / int(fraction[2])
    try:
        return ast.literal_eval(text.capitalize() if text.lower() in ("true", "false", "none") else text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return text
