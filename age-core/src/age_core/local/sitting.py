"""One sitting: games played one after another in one view, until the player leaves."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from age_core.games.board import Board, installed
from age_core.games.finding import GameSource, find_game
from age_core.games.game import Game
from age_core.games.playthrough import Playthrough, failed_playthrough
from age_core.games.seeds import random_seed
from age_core.local.crashes import recording_crashes
from age_core.local.home import settings_file
from age_core.local.keeping import Keeper
from age_core.local.messages import tell, warn
from age_core.local.resuming import resume
from age_core.local.rounds import BareBoard, Round
from age_core.local.settings import Settings, read_settings
from age_core.local.signals import unwinding_on_signals
from age_core.local.views import holds_dialogue, opened_view
from age_core.model.controls import Control
from age_core.model.errors import AgeError, UsageError, nearest
from age_core.model.limits import check_seconds
from age_core.plugins.registry import Registry
from age_core.session.dialogue import converse
from age_core.session.keyboard import RepeatTiming
from age_core.session.loop import Loop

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
    record_to: Path | None = None
    resume: bool = False


class Sitting:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._settings = read_settings()
        self._keeper = Keeper(request.source, request.record_to)

    def play(self) -> None:
        """Play until the player quits, or a game that offers no other ends."""
        request = self._request
        with recording_crashes(self._keeper.record_path):
            # Before the screen is taken, so that a wrong option is refused plainly.
            self._round = self._resumed_round() if request.resume else self._first_round()
            turn_based = self._round.tick is None
            with unwinding_on_signals(), self._closing_the_round():
                with opened_view(request.registry, request.view, self._settings, turn_based=turn_based) as view:
                    if holds_dialogue(view):
                        self._converse(view)
                        return
                    self._play_rounds(view)
                if self._round.outcome is not None and not self._round.play_again:
                    self._print_result()

    def _play_rounds(self, view: Any) -> None:
        paused = self._request.resume
        while Loop(view, self._round, _timing(self._settings)).play(paused=paused):
            self._round, paused = self._new_round(), False

    def _converse(self, view: Any) -> None:
        if self._round.notice:
            tell(self._round.notice)
            self._round.notice = ""
        try:
            converse(view, self._round)
        except EOFError:
            self._print_result()
            raise _InputEnded("the input ended before the game did") from None
        self._print_result()

    def _print_result(self) -> None:
        for line in self._round.result():
            print(line)

    @contextlib.contextmanager
    def _closing_the_round(self) -> Iterator[None]:
        """However the player leaves, keep the game. After a crash it is the last sound save that stays."""
        try:
            yield
        except EOFError:  # the terminal has gone
            pass
        except BaseException as error:
            if not (isinstance(error, UsageError) or failed_playthrough(error)):
                self._close_the_round()
            raise
        self._close_the_round()

    def _close_the_round(self) -> None:
        if self._round.close():
            tell(f"the game is saved. To go on: {self._keeper.resume_command}")
        warn(*self._round.playthrough.doubts())

    def _first_round(self) -> Round:
        first = self._new_round()
        self._warn_of_misspelt_title()
        if self._keeper.has_waiting_game():
            command = self._keeper.resume_command
            first.notice = f"A saved game is waiting: {command if len(command) < 45 else 'use --resume'}"
        elif first.controls != first.playthrough.game.controls:
            first.notice = "Your own keys are in force: ? shows them"
        return first

    def _warn_of_misspelt_title(self) -> None:
        name, titles = self._request.source.name.lower(), self._settings.keys
        games = {offer.name.lower() for offer in self._request.registry.offers("game")}
        if titles and name not in titles and (slip := nearest(name, sorted(titles.keys() - games))):
            warn(f"{settings_file()} has [keys.{slip}], which is not used. Did you mean [keys.{name}]?")

    def _resumed_round(self) -> Round:
        request = self._request
        replay = resume(self._keeper.slot, request.source, request.registry)
        # Another game after this one is of the same kind.
        self._request = request._replace(options=replay.options, mods=replay.recording.mods)
        return self._round_of(replay.playthrough)

    def _new_round(self) -> Round:
        request = self._request
        seed = request.source.make().seed if request.seed is None else request.seed
        seed = seed if isinstance(seed, int) else random_seed()
        return self._round_of(
            Playthrough(
                request.source, seed=seed, options=request.options, mods=request.mods, registry=request.registry
            )
        )

    def _round_of(self, playthrough: Playthrough) -> Round:
        controls = self._settings.rebind(playthrough.name, playthrough.game.controls)
        return Round(playthrough, self._keeper, self._request.tick, controls)


class _InputEnded(AgeError):
    pass


def _timing(settings: Settings) -> RepeatTiming:
    return RepeatTiming(settings.repeat_delay, settings.repeat_interval)


def play_from_program(
    game: Game, seed: int | None, options: Mapping[str, object], mods: Sequence[str], view: str | None
) -> None:
    with _exiting_as_the_command_does():
        Sitting(Request(find_game(game, installed()), installed(), seed, options, mods, view)).play()


def play_board(board: Board, tick: float | None, controls: Mapping[str, Control] | None, view: str | None) -> None:
    tick = None if tick is None else check_seconds("tick", tick)
    bare = BareBoard(board, tick, _DEFAULT_CONTROLS if controls is None else controls)
    with _exiting_as_the_command_does(), unwinding_on_signals(), contextlib.suppress(EOFError):
        settings = read_settings()
        with opened_view(board._registry, view, settings, turn_based=tick is None) as screen:
            if holds_dialogue(screen):
                converse(screen, bare)
            else:
                Loop(screen, bare, _timing(settings)).play()


@contextlib.contextmanager
def _exiting_as_the_command_does() -> Iterator[None]:
    """The player of a game's script gets the message and status that the `age` command gives, and no traceback."""
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except (UsageError, _InputEnded) as error:
        tell(str(error))
        raise SystemExit(2 if isinstance(error, UsageError) else 1) from None
