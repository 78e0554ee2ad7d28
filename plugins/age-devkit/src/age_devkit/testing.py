"""The pytest plugin. Installing age-devkit is enough to make these fixtures available: do not import them."""

from __future__ import annotations

import importlib
import warnings
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

import pytest

from age_core import Blueprint, Board, Input, Playthrough, Registry, char, check_whole, harmless
from age_devkit.pictures import explain, picture_of
from age_devkit.reports import as_text

__all__ = ["conformance", "picture", "pictures", "playthrough", "plugins", "registry", "scene"]

_Action = str | Input | None


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    lines = explain(left, right) if op == "==" else None
    return None if lines is None else [harmless(line) for line in lines]


@pytest.fixture
def plugins() -> Sequence[ModuleType | str]:
    """Override this to name the plugin modules that tests may use, with the one under test first."""
    pytest.fail(
        'name the plugins to test: in conftest.py, write a fixture `plugins` that returns ["your_module"]',
        pytrace=False,
    )


@pytest.fixture
def registry(plugins: Sequence[ModuleType | str]) -> Registry:
    """A registry that holds only the `plugins`."""
    if isinstance(plugins, str | ModuleType) or not plugins:
        pytest.fail(f"the fixture `plugins` must return a list of one or more modules, not {plugins!r}", pytrace=False)
    loaded = Registry.of(*(importlib.import_module(each) if isinstance(each, str) else each for each in plugins))
    if loaded.broken:
        pytest.fail(as_text(f"{name} cannot be loaded: {reason}" for name, reason in loaded.broken), pytrace=False)
    return loaded


@pytest.fixture
def scene(registry: Registry) -> Callable[..., Board]:
    """`scene("o.#/...", *rules, border="solid", seed=0, players=1, **legend)` makes a board from a drawing.

    Each character is its own tag. The legend gives a character a `Blueprint`, or a dict of arguments for one.
    A dict may also have `"player"`, and `"blueprint"` in place of the arguments.
    Each rule is the arguments of `board.collide`.
    """

    def draw(
        drawing: str,
        *rules: Sequence[Any],
        border: str = "solid",
        seed: int = 0,
        players: int = 1,
        **legend: Blueprint | dict[str, Any],
    ) -> Board:
        rows = drawing.split("/")
        board = Board(border, (max(map(len, rows)), len(rows)), seed, registry=registry)
        if check_whole("players", players, 1) > 1:
            for number in range(1, players + 1):
                board.add_player(f"Player {number}")
        blueprints, owners = {}, {}
        for mark in sorted(set(drawing) - set("./ ")):
            given = legend.get(mark, {})
            arguments: dict[str, Any] = {"blueprint": given} if isinstance(given, Blueprint) else dict(given)
            owners[mark] = arguments.pop("player", None)
            if arguments.keys() == {"blueprint"}:
                blueprints[mark] = arguments["blueprint"]
            else:
                blueprints[mark] = Blueprint(mark, **{"shape": char(mark), **arguments})
        if all(owner is None for owner in owners.values()):
            board.add_level("\n".join(rows), blueprints)
        else:  # a level has one player for all of it, and a behaviour must know its own as it starts
            board.declare(*blueprints.values())
            for y, row in enumerate(rows):
                for x, mark in enumerate(row):
                    if mark in blueprints:
                        board.add(blueprints[mark], (x, y), player=owners[mark])
        for rule in rules:
            board.collide(*rule)
        return board

    return draw


@pytest.fixture
def picture() -> Callable[[Board], str]:
    """`picture(board)` is the board as it stands, written as `scene` takes it."""
    return picture_of


@pytest.fixture
def pictures() -> Callable[..., list[str]]:
    """`pictures(board, ticks=1)` is the picture after each tick; with `actions=[...]`, after each action.

    An action is a name, None, an `Input`, or `{player: Input}`.
    """

    def film(
        board: Board, ticks: int = 1, actions: Sequence[_Action | Mapping[int, _Action]] | None = None
    ) -> list[str]:
        seen: list[str] = []
        for action in [None] * ticks if actions is None else actions:
            board.step(action)
            seen.append(picture_of(board))
        return seen

    return film


@pytest.fixture
def playthrough(registry: Registry) -> Callable[..., Playthrough]:
    """`playthrough(game, "left . drop", seed=0, options={}, mods=[])` starts a game, and runs the actions."""

    def start(game: Any, actions: str = "", **settings: Any) -> Playthrough:
        started = Playthrough(game, registry=registry, **settings)
        started.run(actions)
        return started

    return start


@pytest.fixture
def conformance(plugins: Sequence[ModuleType | str], registry: Registry) -> Callable[..., None]:
    """`conformance()` runs the checks of `age check` on the first of the `plugins`, and fails on any fault.

    `arguments={"name": {...}}` gives a behaviour the arguments to be checked with. A game's doubts are warnings.
    """
    from age_devkit.conformance import examine

    def check(arguments: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        report = examine(registry, plugins[0] if isinstance(plugins[0], str) else plugins[0].__name__, arguments)
        with warnings.catch_warnings():
            warnings.simplefilter("always")  # a doubt fails nothing, even where warnings are errors
            for line in report.warnings:
                warnings.warn(harmless(line), stacklevel=2)
        unrun = [f'{line}: pass arguments={{"NAME": {{...}}}}' for line in report.skipped]
        if report.faults or unrun:
            pytest.fail(as_text([*report.faults, *unrun]), pytrace=False)

    return check
