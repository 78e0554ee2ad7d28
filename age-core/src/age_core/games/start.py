"""What is done to a game, and checked of it, on either side of its `setup`."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Mapping

from age_core.engine.board import Board
from age_core.engine.input.controls import Control, actions_by_key
from age_core.engine.input.players import Players
from age_core.engine.memory import Memory
from age_core.engine.world.blueprints import blueprints_in
from age_core.engine.world.factory import BehaviourFactory
from age_core.errors import AgeError, GameRefused, UsageError, brief, unknown
from age_core.games.game import Game, revision_of, seconds_a_step
from age_core.limits import check_seconds
from age_core.plugins.registry import Registry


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
    if own is not None:
        game.revision = revision


def new_board(
    game: Game, seed: int, registry: Registry, factory: BehaviourFactory, memory: Memory, edition: int | None
) -> Board:
    board = Board(
        game.border,
        game.size,
        seed,
        registry=registry,
        _factory=factory,
        _status=game.status,
        _memory=memory,
        _game=game,
        _edition=edition,
    )
    # The blueprints that stand beside the class are the game's, whenever it comes to add them.
    module = sys.modules.get(type(game).__module__)
    board.declare(*blueprints_in([*getattr(module, "__dict__", {}).values(), *vars(type(game)).values()]))
    return board


def checked_class(game: object) -> Game:
    if not isinstance(game, Game):
        raise AgeError(f"{brief(game)} is not a Game")
    for name in ("score", "waiting"):
        if inspect.isfunction(inspect.getattr_static(game, name)):
            raise AgeError(f"{type(game).__name__}.{name} is read as a value: put @property above it")
    return game


def checked_attributes(game: Game, players: Players) -> dict[str, Control]:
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
        if game.tick is not None and any(each.undoes for each in controls.values()):
            raise AgeError("only a turn-based game, with tick = None, can have a Control that undoes")
        if game.ranks_by not in ("score", "time"):
            raise AgeError(unknown("ranks_by", game.ranks_by, ("score", "time")))
    except AgeError as error:
        raise GameRefused(str(error)) from None
    return dict(controls)
