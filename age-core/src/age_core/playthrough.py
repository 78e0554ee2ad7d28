"""One game from its start, driven by actions."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from age_core.board import Board, installed
from age_core.catalogue import GameLike, find_game
from age_core.game import Game
from age_core.modding import check_names, read_mods
from age_core.model.blueprints import blueprints_in
from age_core.model.checks import check_seconds
from age_core.model.controls import actions_by_key
from age_core.model.errors import AgeError, UsageError, add_note, brief, unknown
from age_core.model.frame import Frame
from age_core.model.mods import Mods
from age_core.model.scripts import Run, parse_script
from age_core.options import fill_options
from age_core.plugins.registry import Registry


class Playthrough:
    """A game with no terminal and no clock, for tests, bots and tools.

    `game` is an installed name, the path of a Python file, or a `Game` class. `options` holds values, or text as
    `-o` takes it. Each of `mods` is a flag without its dashes, such as `"move enemy=chase:target=ship"`.
    """

    game: Any
    """The `Game`, already set up."""
    board: Board
    """Its board."""

    def __init__(
        self,
        game: GameLike,
        *,
        seed: int = 0,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        registry: Registry | None = None,
    ) -> None:
        self._registry = registry or installed()
        self._source = find_game(game, self._registry)
        self.game = _checked(self._source.make())
        self.game.options = fill_options(self.game.options, options or {})
        self._mods = read_mods(mods, self._registry)
        self.board = self._make_board(seed)
        self._runs: list[Run] = []
        self.game.setup(self.board)
        check_names(self._mods, self.board._stage.vocabulary, list(self.game.controls))
        self.board._stage.vocabulary.check()

    def _make_board(self, seed: int) -> Board:
        game = self.game
        board = Board(game.border, game.size, seed, registry=self._registry)
        board._status = game.status
        board._stage.workshop.resolve = self._registry._resolver(self._source.distribution)
        board._use_mods(Mods(self._mods))
        vocabulary = board._stage.vocabulary
        vocabulary.known["action"].update(game.controls)
        vocabulary.any_action = False
        vocabulary.warn = None  # most doubts clear up in play, so they are told at the end
        # The blueprints that stand beside the class are the game's, whenever it comes to add them.
        module = sys.modules.get(type(game).__module__)
        board.declare(*blueprints_in([*getattr(module, "__dict__", {}).values(), *vars(type(game)).values()]))
        return board

    @property
    def name(self) -> str:
        """The game's installed name, or its file's without the ending."""
        return self._source.name

    def step(self, action: str | None = None) -> None:
        """Run one tick. Once there is an outcome, it does nothing."""
        if action is not None and action not in self.game.controls:
            raise UsageError(unknown("action", action, self.game.controls))
        board, runs = self.board, self._runs
        if board._outcome is not None:
            return
        if runs and runs[-1][0] == action:
            runs[-1] = (action, runs[-1][1] + 1)
        else:
            runs.append((action, 1))
        try:
            board.step(action)
        except (Exception, SystemExit) as error:
            add_note(error, f"at tick {board.ticks}")
            raise

    def run(self, actions: str) -> None:
        """Run actions written as `age run` takes them, such as `"left left . drop .*30"`."""
        self._run(parse_script(actions, self.game.controls))

    def _run(self, runs: Iterable[Run]) -> None:
        for action, count in runs:
            for _ in range(count):
                if self.board._outcome is not None:
                    return
                self.step(action)

    def frame(self) -> Frame:
        """The screen as it now stands."""
        return self.board.frame()

    def doubts(self) -> list[str]:
        """A message for each tag, event or action that the game relies on but that has not turned up."""
        return self.board._stage.vocabulary.doubts()


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise AgeError(f"{brief(game)} is not a Game")
    if game.tick is not None:
        check_seconds("a game's tick", game.tick)
    actions_by_key(game.controls)
    return game
