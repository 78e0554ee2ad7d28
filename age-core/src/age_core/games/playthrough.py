"""One game from its start, driven by actions."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from age_core.games.board import Board, installed
from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game
from age_core.games.mods import check_names, read_mods
from age_core.games.options import TextFile, declared_options, fill_options
from age_core.games.scripts import Run, format_script, parse_script
from age_core.local.writing import replace_file
from age_core.model.blueprints import blueprints_in
from age_core.model.controls import actions_by_key
from age_core.model.errors import AgeError, UsageError, add_note, brief, unknown
from age_core.model.factory import Mods
from age_core.model.frame import Frame, printable
from age_core.model.limits import check_seconds
from age_core.plugins.registry import Registry
from age_core.recording.format import Recording, checksum
from age_core.version import __version__

_T = TypeVar("_T")

_PLAYTHROUGH = "_age_playthrough"


class Playthrough:
    """A game with no terminal and no clock, for tests, bots and tools.

    `game` is an installed name, the path of a Python file, or a `Game` class or instance. `options` holds values,
    or text as `-o` takes it. Each of `mods` is a flag without its dashes, such as `"move enemy=chase:target=ship"`.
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
        self._options = {name: getattr(self.game.options, name) for name in declared_options(self.game.options)}
        self._used = set(filter(None, [self._source.distribution, *(mod.distribution for mod in self._mods)]))
        self._runs: list[Run] = []
        self._checksums: dict[int, str] = {}
        self._ticks_between_checks = 10 if self.game.tick is None else 100
        self._settled = False  # not while a tick or a frame is half made, as it is if a signal or a crash cuts in
        self.board = self._make_board(seed)
        try:
            self.game.setup(self.board)
            check_names(self._mods, self.board._state.names, list(self.game.controls))
            self.board._state.names.check()
        except (Exception, SystemExit) as error:
            self._mark(error)
            raise
        if self.game.ranks_by not in ("score", "time"):
            raise AgeError(unknown("ranks_by", self.game.ranks_by, ("score", "time")))
        self._settled = True
        self._checksums[0] = checksum(self.frame())

    def _make_board(self, seed: int) -> Board:
        game = self.game
        board = Board(game.border, game.size, seed, registry=self._registry)
        board._status = game.status
        board._state.factory.resolve = self._registry._resolver(self._source.distribution, self._used)
        board._use_mods(Mods(self._mods))
        names = board._state.names
        names.known["action"].update(game.controls)
        names.any_action = False
        names.warn = None  # most doubts clear up in play, so they are told at the end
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
        self._settled = False
        if runs and runs[-1][0] == action:
            runs[-1] = (action, runs[-1][1] + 1)
        else:
            runs.append((action, 1))
        try:
            board.step(action)
        except (Exception, SystemExit) as error:
            self._mark(error)
            raise
        self._settled = True
        if not board._tick.number % self._ticks_between_checks:
            self._checksums[board.ticks] = checksum(self.frame())

    def run(self, actions: str) -> None:
        """Run actions written as `age run` takes them, such as `"left left . drop .*30"`."""
        for action, count in parse_script(actions, self.game.controls):
            for _ in range(count):
                if self.board._outcome is not None:
                    return
                self.step(action)

    def frame(self) -> Frame:
        """The screen as it now stands."""
        self._settled, settled = False, self._settled
        frame = self._ask(self.board.frame)
        self._settled = settled
        return frame

    def doubts(self) -> list[str]:
        """A message for each tag, event or action that the game relies on but that has not turned up."""
        return self.board._state.names.doubts()

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far as a recording, for `age replay`. Ticks must have been run by `step` or `run`."""
        if self.board.ticks != self._ticks_run():
            raise AgeError("this game cannot be recorded: some ticks were run on the board, and not by step() or run()")
        try:
            replace_file(Path(path), [self._recording().encode()])
        except OSError as error:
            raise UsageError(f"cannot write {os.fspath(path)}: {error.strerror}") from None

    def _ticks_run(self) -> int:
        return sum(count for _, count in self._runs)

    def _actions_taken(self) -> int:
        return sum(count for action, count in self._runs if action is not None)

    def _recording(self, *, crashed: bool = False) -> Recording:
        checksums = dict(self._checksums)
        if self._settled and not crashed:
            checksums[self.board.ticks] = checksum(self.frame())
        return Recording(
            game=self.name,
            distribution=self._source.distribution,
            revision=self.game.revision,
            versions=self._versions(),
            seed=self.board.seed,
            options={name: vars(each) if isinstance(each, TextFile) else each for name, each in self._options.items()},
            mods=[mod.text for mod in self._mods],
            ticks=self._ticks_run(),
            outcome=self.board.outcome,
            crashed=crashed,
            actions=format_script(self._runs),
            checksums=checksums,
        )

    def _versions(self) -> dict[str, str]:
        return {"age-core": __version__, **{name: self._registry._version(name) for name in sorted(self._used)}}

    def _ask(self, question: Callable[[], _T]) -> _T:
        """Run a piece of the game's code outside a tick, so that a failure in it is recorded like any other."""
        try:
            return question()
        except (Exception, SystemExit) as error:
            self._mark(error)
            raise

    def _result(self) -> list[str]:
        return self._ask(lambda: [printable(line) for line in self.game.result()])

    def _prompt(self) -> str:
        return self._ask(lambda: printable(self.game.prompt()))

    def _is_waiting(self) -> bool:
        return self._ask(lambda: bool(self.game.waiting))

    def _mark(self, error: BaseException) -> None:
        """Say when it happened, and let whoever catches it find the game that it happened in."""
        add_note(error, f"at tick {self.board.ticks}")
        vars(error)[_PLAYTHROUGH] = _Unpickled(self)


class _Unpickled(list["Playthrough"]):
    """An error may be sent to another process, as from a pool of bots. The game stays behind."""

    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__([playthrough])

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ()


def failed_playthrough(error: BaseException) -> Playthrough | None:
    return next(iter(vars(error).get(_PLAYTHROUGH, ())), None)


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise AgeError(f"{brief(game)} is not a Game")
    if game.tick is not None:
        check_seconds("a game's tick", game.tick)
    for name in ("score", "waiting"):
        if inspect.isfunction(inspect.getattr_static(game, name)):
            raise AgeError(f"{type(game).__name__}.{name} is read as a value: put @property above it")
    actions_by_key(game.controls)
    return game
