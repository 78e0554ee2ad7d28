"""Find a game: by its installed name, in a Python file, or as a class that a program already has."""

from __future__ import annotations

import inspect
import os
import sys
import types
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from age_core.engine.board import Board
from age_core.engine.input.controls import Control
from age_core.errors import AgeError, UsageError
from age_core.games.files import read_bytes
from age_core.games.game import Game
from age_core.games.neighbours import Neighbours
from age_core.plugins.registry import Registry


class GameSource(NamedTuple):
    name: str
    make: Callable[[], Game]
    distribution: str | None = None
    path: str | None = None
    board: Board | None = None
    """A board that a program has already filled, to be played in place of a new one."""

    is_instance: bool = False
    """Whether `make` gives the same object each time."""
    neighbours: Neighbours | None = None
    """The modules beside a file that was loaded by its path."""

    @property
    def home(self) -> str:
        """What tells it from another game of the same name, or "" if it could not be found again."""
        return self.distribution or self.path or ""


GameLike = str | os.PathLike[str] | type[Game] | Game | GameSource


def bare_game(board: Board, tick: float | None, controls: Mapping[str, Control]) -> GameSource:
    """A game that is nothing but a board, which can be played once."""
    game = _BareGame()
    game.tick, game.controls = tick, controls
    return GameSource("board", lambda: game, board=board)


class _BareGame(Game):
    play_again = False

    def setup(self, board: Board) -> None:
        """The program has done it."""


def is_path(name: str) -> bool:
    return name.endswith(".py") or "/" in name or os.sep in name


def find_game(game: GameLike, registry: Registry) -> GameSource:
    if isinstance(game, GameSource):
        return game
    if isinstance(game, Game):
        if inspect.signature(type(game)).parameters:  # only the program knows how to make another like it
            return GameSource(type(game).__name__.lower(), lambda: game, is_instance=True)
        return find_game(type(game), registry)._replace(make=lambda: game, is_instance=True)
    if isinstance(game, type):
        for offer in registry.offers("game"):
            if offer.factory is game:
                return GameSource(offer.name, game, offer.distribution)
        path = getattr(sys.modules.get(game.__module__), "__file__", None)
        return _file_source(path, game) if path else GameSource(game.__name__.lower(), game)
    if not isinstance(game, str) or is_path(game):
        path = os.fspath(game)
        return _file_source(path, game_in_file(path))._replace(neighbours=Neighbours.of(path))
    try:
        offer = registry.lookup("game", game)
    except AgeError as error:
        hint = f" For the file here, write {game}.py." if os.path.isfile(f"{game}.py") else ""
        raise UsageError(f"{error}{hint}") from None
    if isinstance(offer.factory, type) and not issubclass(offer.factory, Game):
        raise AgeError(f"{offer.distribution} offers {offer.name!r} as a game, but it is not a subclass of Game")
    return GameSource(offer.name, offer.factory, offer.distribution)


def _file_source(path: str, game: type[Game]) -> GameSource:
    return GameSource(_stem(path), game, path=os.path.abspath(path))


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def game_in_file(path: str) -> type[Game]:
    game: type[Game] = class_in_file(path, lambda cls: issubclass(cls, Game), "subclass of age_core.Game")
    return game


def class_in_file(path: str, is_wanted: Callable[[type], bool], what: str) -> Any:
    source = read_bytes(path)
    # With a mark of its folder, since two games' files may have one name.
    module = types.ModuleType(f"age_file_{_stem(path)}_{zlib.crc32(os.fsencode(os.path.abspath(path))):08x}")
    module.__file__ = os.path.abspath(path)
    try:
        code = compile(source, module.__file__, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"{path} is not valid Python: {error}") from None
    with Neighbours.of(path).first():
        sys.modules[module.__name__] = module  # Dataclasses look for it there.
        exec(code, vars(module))
    classes = dict.fromkeys(cls for cls in vars(module).values() if isinstance(cls, type))
    defined = [cls for cls in classes if is_wanted(cls) and cls.__module__ == module.__name__]
    leaves = [cls for cls in defined if not any(other is not cls and issubclass(other, cls) for other in defined)]
    if len(leaves) != 1:
        found = ", ".join(cls.__name__ for cls in leaves) or "none"
        raise UsageError(f"{path} must define exactly one {what}; it has {found}")
    return leaves[0]
