"""Join a game, a view and the controller."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from age_core.board import Board, installed
from age_core.catalogue import GameSource, find_game
from age_core.controller.dialogue import converse
from age_core.controller.keyboard import RepeatTiming
from age_core.controller.loop import Loop
from age_core.controller.signals import unwinding_on_signals
from age_core.game import Game
from age_core.model.checks import check_seconds
from age_core.model.controls import Control
from age_core.model.errors import AgeError, UsageError
from age_core.notices import tell, warn
from age_core.playthrough import Playthrough
from age_core.plugins.registry import Registry
from age_core.rounds import BareBoard, Round
from age_core.seeds import random_seed
from age_core.views import holds_dialogue, opened_view

_R = TypeVar("_R", bound=BareBoard)

_DEFAULT_CONTROLS = {
    **{key: Control(key, repeats=True) for key in ("left", "right", "up", "down")},
    "fire": Control("space"),
}


class Request(NamedTuple):
    """What the player asked for."""

    source: GameSource
    registry: Registry
    seed: int | str | None
    options: Mapping[str, object]
    mods: Sequence[str]
    view: str | None = None
    tick: float | None = None


def play(request: Request) -> None:
    """Play until the player quits, or a game that offers no other ends."""
    first = _new_round(request)  # before the screen is taken, so that a wrong option is refused plainly
    last = _play_rounds(request.registry, request.view, first, lambda: _new_round(request))
    warn(*last.playthrough.doubts())


def _play_rounds(registry: Registry, view_name: str | None, current: _R, another: Callable[[], _R]) -> _R:
    dialogue = input_ended = False
    with unwinding_on_signals():
        try:
            with opened_view(registry, view_name, turn_based=current.tick is None) as view:
                if dialogue := holds_dialogue(view):
                    converse(view, current)
                else:
                    while Loop(view, current, RepeatTiming()).play():
                        current = another()
        except EOFError:
            input_ended = True
    if dialogue or (current.outcome is not None and not current.play_again and not input_ended):
        for line in current.result():
            print(line)
    if dialogue and input_ended:
        raise AgeError("the input ended before the game did")
    return current


def _new_round(request: Request) -> Round:
    seed = request.source.make().seed if request.seed is None else request.seed
    playthrough = Playthrough(
        request.source,
        seed=seed if isinstance(seed, int) else random_seed(),
        options=request.options,
        mods=request.mods,
        registry=request.registry,
    )
    return Round(playthrough, request.tick)


def play_from_program(
    game: Game, seed: int | None, options: Mapping[str, object], mods: Sequence[str], view: str | None
) -> None:
    with _exiting_on_mistakes():
        play(Request(find_game(game, installed()), installed(), seed, options, mods, view))


def play_board(board: Board, tick: float | None, controls: Mapping[str, Control] | None, view: str | None) -> None:
    bare = BareBoard(
        board,
        None if tick is None else check_seconds("tick", tick),
        _DEFAULT_CONTROLS if controls is None else controls,
    )
    with _exiting_on_mistakes():
        _play_rounds(board._registry, view, bare, lambda: bare)


@contextlib.contextmanager
def _exiting_on_mistakes() -> Iterator[None]:
    """A player who starts a game's script wrongly gets what the `age` command would say, and no traceback."""
    try:
        yield
    except UsageError as error:
        tell(str(error))
        raise SystemExit(2) from None
