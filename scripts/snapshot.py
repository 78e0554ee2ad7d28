"""The public API as a list of facts. A fact that has been released must stay true for good."""

from __future__ import annotations

import contextlib
import inspect
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from age_core import COLOURS, Playthrough, Registry
from age_core.cli import main
from age_core.engine.input.controls import CLICKS, NAMED_KEYS, TEXT
from age_core.engine.world.events import DESPAWNED, DESTROYED, SPAWN_BLOCKED, SPAWNED
from age_core.games.options import declared_options
from age_core.local.scores import ScoreRow
from age_core.plugins.loading import HOOKS
from age_core.timeline.recording import Recording
from scripts.exports import LIBRARIES, exports, members, parameters, spelt_out

_ROOT = Path(__file__).resolve().parents[1]
_RELEASED, _NEXT = _ROOT / "public-api.txt", _ROOT / "public-api-next.txt"


def released() -> set[str]:
    return _read(_RELEASED)


def unreleased() -> set[str]:
    """What has been added since the last release, and may change until the next."""
    return _read(_NEXT)


def _read(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()


def write_unreleased() -> None:
    """The released facts are never touched here, so a break cannot be waved through by running this."""
    _NEXT.write_text("".join(f"{fact}\n" for fact in sorted(facts() - released())), encoding="utf-8")


def facts() -> set[str]:
    return {*_python_names(), *_offers(), *_command_line(), *_vocabulary()}


def _python_names() -> Iterator[str]:
    for package in ("age_core", *LIBRARIES):
        for name, thing in exports(package).items():
            yield from _callable(f"{package}.{name}", thing)
            for member in members(thing) if thing.is_class else ():
                yield from _callable(f"{package}.{name}.{member.name}", member)
                if thing.name == "Game" and member.is_attribute and member.value is not None:
                    yield f"{package}.{name}.{member.name} = {spelt_out(member.value)}"
    for fixture in exports("age_devkit.testing"):
        yield f"pytest fixture {fixture}"


def _callable(name: str, thing: Any) -> Iterator[str]:
    yield f"{name}: {thing.kind.value}"
    if "writable" in thing.labels:
        yield f"{name}: can be set"
    if (given := parameters(thing)) is not None:
        yield from _arguments(name, [(each.name, each.kind.name, spelt_out(each.default)) for each in given])


def _arguments(owner: str, arguments: list[tuple[str, str, object]]) -> Iterator[str]:
    """A fact for each, so that a new optional argument breaks none."""
    needed = []
    for place, (name, kind, default) in enumerate(arguments, 1):
        yield f"{owner}({name}): {kind}" + (f" {place}" if kind.startswith("positional") else "")
        if not kind.startswith("var_"):
            if default is None:
                needed.append(name)
            else:
                yield f"{owner}({name}) = {default}"
    yield f"{owner} needs: {', '.join(needed) or 'nothing'}"


def _offers() -> Iterator[str]:
    registry = Registry.discover()
    for kind, hook in HOOKS.items():
        yield f"hook {hook}"
        for offer in registry.offers(kind):
            name = f"{kind} {offer.qualified_name}"
            yield name
            if kind == "game":
                yield from _game(name, offer.qualified_name)
            elif kind not in ("view", "command"):
                arguments = [
                    (each.name, "var_keyword" if each.kind is each.VAR_KEYWORD else "keyword", _default(each))
                    for each in inspect.signature(offer.factory).parameters.values()
                ]
                yield from _arguments(name, list(arguments))


def _default(parameter: inspect.Parameter) -> object:
    return None if parameter.default is parameter.empty else repr(parameter.default)


def _game(name: str, qualified_name: str) -> Iterator[str]:
    playthrough = Playthrough(qualified_name)
    game = playthrough.game
    # With its place, since that is its number in Gymnasium.
    yield from (f"{name} action {place}: {action}" for place, action in enumerate(playthrough.controls, 1))
    yield from (f"{name} option {each.name} = {each.default!r}" for each in declared_options(game.options).values())
    yield from (f"{name} tag {tag}" for tag in playthrough.board.tags)
    yield from (f"{name} state {key}" for key in json.loads(_age("run", qualified_name, "--json"))["state"])


def _command_line() -> Iterator[str]:
    for command in re.findall(r"^  (\S+) ", _age(), re.MULTILINE):
        listed = " ".join(re.findall(r"^  (-.*?)(?:  |$)", _age(command, "--help"), re.MULTILINE))
        yield f"age {command}"
        yield from (f"age {command} {flag}" for flag in re.findall(r"(?<!\S)--?[a-z-]+", listed))
    yield from (f"age run --json: {key}" for key in json.loads(_age("run", "tetris", "--json")))
    yield from (f"age list --json: {key}" for key in json.loads(_age("list", "--json")))


def _age(*words: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        if main(words) != 0:
            raise RuntimeError(f"age {' '.join(words)} failed")
    return output.getvalue()


def _vocabulary() -> Iterator[str]:
    yield from (f"colour {name}" for name in COLOURS)
    yield from (f"key {name}" for name in (*NAMED_KEYS, *CLICKS, TEXT))
    yield from (f"event {name}" for name in (DESTROYED, DESPAWNED, SPAWNED, SPAWN_BLOCKED))
    yield from (f"recording field {name}" for name in Recording.__dataclass_fields__)
    yield from (f"score field {name}" for name in ScoreRow._fields)
