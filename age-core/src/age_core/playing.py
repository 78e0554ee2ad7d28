"""Join a game, a view and the controller."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from age_core.board import Board, installed
from age_core.catalogue import GameSource, find_game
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
    view: str | None = None
    tick: float | None = None


def play(request: Request) -> None:
    """Play until the player quits, or a game that offers no other ends."""
    current = _new_round(request)  # before the screen is taken, so that a wrong option is refused plainly
    view = _make_view(request.registry, request.view)
    with unwinding_on_signals(), contextlib.suppress(EOFError), view:
        while Loop(view, current, RepeatTiming()).play():
            current = _new_round(request)
    if current.outcome is not None and not current.play_again:
        print(*current.result(), sep="\n")
    warn(*current.playthrough.doubts())


def _new_round(request: Request) -> Round:
    seed = request.source.make().seed if request.seed is None else request.seed
    playthrough = Playthrough(
        request.source,
        seed=seed if isinstance(seed, int) else random_seed(),
        options=request.options,
        registry=request.registry,
    )
    return Round(playthrough, request.tick)


def _make_view(registry: Registry, name: str | None) -> Any:
    if name is None and not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("there is no terminal to play in. To run a game without one, use `age run`.")
    try:
        # With no name given, a stranger's view that is also called `curses` changes nothing.
        offer = registry._lookup("view", name or "curses", frozenset(() if name else ["age-curses-view"]))
    except AgeError as error:
        raise UsageError(f"{error} Install age-curses-view to play." if name is None else str(error)) from None
    return offer.factory()


def play_from_program(game: Game, seed: int | None, options: Mapping[str, object], view: str | None) -> None:
    with _exiting_on_mistakes():
        play(Request(find_game(game, installed()), installed(), seed, options, view))


def play_board(board: Board, tick: float | None, controls: Mapping[str, Control] | None, view: str | None) -> None:
    bare = BareBoard(
        board,
        None if tick is None else check_seconds("tick", tick),
        _DEFAULT_CONTROLS if controls is None else controls,
    )
    with _exiting_on_mistakes():
        screen = _make_view(board._registry, view)
        with unwinding_on_signals(), contextlib.suppress(EOFError), screen:
            Loop(screen, bare, RepeatTiming()).play()


@contextlib.contextmanager
def _exiting_on_mistakes() -> Iterator[None]:
    """A player who starts a game's script wrongly gets what the `age` command would say, and no traceback."""
    try:
        yield
    except UsageError as error:
        tell(str(error))
        raise SystemExit(2) from None
