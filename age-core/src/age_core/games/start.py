"""What a game starts from, and how it is set up and checked."""

from __future__ import annotations

import contextlib
import inspect
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from age_core.engine.board import Board
from age_core.engine.input.controls import Control, actions_by_key
from age_core.engine.input.players import Players
from age_core.engine.memory import Memory
from age_core.engine.world.blueprints import blueprints_in
from age_core.engine.world.factory import BehaviourFactory
from age_core.engine.world.names import Names
from age_core.errors import AgeError, GameRefused, UsageError, brief, note_tick, unknown
from age_core.games.finding import GameSource
from age_core.games.game import Game, revision_of, seconds_a_step
from age_core.games.instances import options_for
from age_core.games.mods import check_names, read_mods
from age_core.games.options import declared_options, fill_options
from age_core.limits import check_seconds
from age_core.plugins.registry import Registry
from age_core.version import __version__

Dice = tuple[Any, ...]
"""The state of the generators behind `random` and `numpy.random`, which a game should not use, but may."""


class Start(NamedTuple):
    """All that a game begins with. Setting it up fills in what was left open, so that it can begin so again."""

    source: GameSource
    registry: Registry
    seed: int
    options: Mapping[str, Any]
    mods: Sequence[str]
    strict: bool = False
    revision: int | None = None
    edition: int | None = None
    all_options: Mapping[str, Any] = {}
    """The defaults too, as a recording has them."""
    distributions: set[str] = set()
    """Those whose plugins the game has used. The set grows as it uses more."""
    dice: Dice = ()

    def versions(self) -> dict[str, str]:
        return {"age-core": __version__, **{name: self.registry._version(name) for name in sorted(self.distributions)}}


def set_up(start: Start, memory: Memory, begin: Callable[[Start, Game, Board], object]) -> dict[str, Control]:
    """Make a game and its board, run its `setup`, and return its controls.

    `begin` is given the game just before its `setup`, so that a failure there can be recorded.
    """
    source, registry = start.source, start.registry
    with source.neighbours.first() if source.neighbours else contextlib.nullcontext():
        dice, game = global_dice(), _checked_class(source.make())
        if start.revision is not None:
            set_revision(game, start.revision, source.name, "this run")
        start = _with_options(start, game)
        mods = read_mods(start.mods, registry)
        used = set(filter(None, [source.distribution, *(mod.distribution for mod in mods)]))
        names = Names()  # Most doubts clear up in play, so none is told as it arises.
        factory = BehaviourFactory(registry._resolver(source.distribution, used), names, mods)
        board = source.board or _new_board(game, start, factory, memory)
        settled = {"seed": board.seed, "revision": revision_of(game), "edition": board._state.edition}
        begin(start._replace(distributions=used, dice=dice, mods=list(start.mods), **settled), game, board)  # type: ignore[arg-type]
        try:
            game.setup(board)
        except (Exception, SystemExit) as error:
            note_tick(error, 0)
            raise
        controls = _checked_attributes(game, board._simulation.players)
    board._simulation.undo_note = ""
    try:
        check_names(mods, names, list(controls))
        # An option may take an action away, and leave the behaviours that listen for it.
        names.set_actions([*controls, *getattr(type(game).controls, "keys", tuple)()])
        names.check()
    except AgeError as error:
        note_tick(error, 0)
        raise
    names.guesses_are_fatal = start.strict
    if revision_of(game) is None:
        names.doubt(f"revision must be a whole number, not {brief(game.revision)}; recordings will say 1.")
    return controls


def global_dice() -> Dice:
    numpys = sys.modules.get("numpy.random")
    return random.getstate(), numpys and numpys.get_state(legacy=False)


def set_global_dice(dice: Dice) -> None:
    random.setstate(dice[0])
    if dice[1]:
        sys.modules["numpy.random"].set_state(dice[1])


def set_revision(game: Game, revision: int, name: str, asker: str) -> None:
    """Make a game that is not yet set up play a revision of its rules, or tell the `asker` that it cannot."""
    if type(revision) is not int:
        raise UsageError(f"a revision is a whole number, not {brief(revision)}")
    own = revision_of(game)
    current = 1 if own is None else own
    if revision != current and revision not in game.older_revisions:
        way_out = "upgrade the game" if revision > current else "install a version that has it"
        raise UsageError(
            f"{asker} needs revision {brief(revision)} of the rules of {name}, "
            f"and this is revision {current}: {way_out}"
        )
    if own not in (None, revision):
        game.revision = revision


def _with_options(start: Start, game: Game) -> Start:
    """Give a game its options. The start keeps their values, so that a file is not read a second time."""
    defaults, is_instance = game.options, start.source.is_instance
    game.options = options_for(game, start.options) if is_instance else fill_options(defaults, start.options)
    chosen = {name: getattr(game.options, name) for name in declared_options(game.options)}
    given = {name: value for name, value in chosen.items() if is_instance or value is not getattr(defaults, name)}
    return start._replace(options=given, all_options=chosen)


def _new_board(game: Game, start: Start, factory: BehaviourFactory, memory: Memory) -> Board:
    ties = {"_factory": factory, "_status": game.status, "_memory": memory, "_game": game, "_edition": start.edition}
    board = Board(game.border, game.size, start.seed, registry=start.registry, **ties)  # type: ignore[arg-type]
    # The blueprints that stand beside the class are the game's, whenever it comes to add them.
    module = sys.modules.get(type(game).__module__)
    board.declare(*blueprints_in([*getattr(module, "__dict__", {}).values(), *vars(type(game)).values()]))
    return board


def _checked_class(game: object) -> Game:
    if not isinstance(game, Game):
        raise AgeError(f"{brief(game)} is not a Game")
    for name in ("score", "waiting"):
        if inspect.isfunction(inspect.getattr_static(game, name)):
            raise AgeError(f"{type(game).__name__}.{name} is read as a value: put @property above it")
    return game


def _checked_attributes(game: Game, players: Players) -> dict[str, Control]:
    """Check them after `setup`, which may set any, and return the controls."""
    controls = game.controls
    try:
        if not isinstance(controls, Mapping):
            raise AgeError(f"a game's controls are a dict of {{action: Control(...)}}, not {brief(controls)}")
        actions_by_key(controls)
        if game.tick is not None:
            check_seconds("a game's tick", game.tick)
        for player in players.added:
            for action in player.keys.keys() - controls.keys():
                raise AgeError(f"{player.name!r} has keys for an {unknown('action', action, controls)}")
        seconds_a_step(game)
        if game.tick is not None and any(control.undoes for control in controls.values()):
            raise AgeError("only a turn-based game, with tick = None, can have a Control that undoes")
        if game.ranks_by not in ("score", "time"):
            raise AgeError(unknown("ranks_by", game.ranks_by, ("score", "time")))
    except AgeError as error:
        raise GameRefused(str(error)) from None
    return dict(controls)
