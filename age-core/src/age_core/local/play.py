"""Play or watch at this machine: make the session, open a view, drive it, and say what the player should know."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from age_core.engine.board import Board
from age_core.engine.input.controls import Control
from age_core.errors import AgeError, UsageError, nearest
from age_core.games.finding import GameLike, GameSource, bare_game, find_game
from age_core.games.game import Game
from age_core.limits import check_seconds
from age_core.local.audio import Audio
from age_core.local.driver import NO_HOLD, Hold, converse, drive, narrate
from age_core.local.file_store import FileStore
from age_core.local.messages import ReaderGone, age_command, show, showing_progress, tell, warn
from age_core.local.outputs import RecordingSeries
from age_core.local.saves import SaveSlot
from age_core.local.settings_file import read_settings
from age_core.local.signals import Signals
from age_core.local.views import has_terminal, is_line_view, opened_view
from age_core.plugins.protocols import View
from age_core.plugins.registry import Registry, installed
from age_core.session.base import BaseSession
from age_core.session.session import Session
from age_core.session.settings import Settings
from age_core.timeline.recording import BadRecording, Recording
from age_core.timeline.replay import Diverged

_DEFAULT_CONTROLS = {
    **{key: Control(key, repeats=True) for key in ("left", "right", "up", "down")},
    "fire": Control("space"),
}


class Request(NamedTuple):
    """What the player asked for."""

    game: GameLike
    registry: Registry
    seed: int | Literal["random"] | None
    options: Mapping[str, object]
    mods: Sequence[str]
    view: str | View | None = None
    tick: float | None = None
    record_to: Path | None = None
    resume: bool = False
    save_to: Path | None = None
    debug: bool = False
    """Whether to give the warnings that are meant for the game's author."""
    command: str = "play"
    """The command to name when telling the player how to resume."""
    hosted: bool = False
    mute: bool = False
    bots: Sequence[str] = ()


class _InputEnded(AgeError):
    pass


def play(request: Request) -> None:
    """Play until the player quits, or a game that offers no other ends."""
    source = find_game(request.game, request.registry)
    settings, series = read_settings(), RecordingSeries(request.record_to)
    store = FileStore(source, series, request.save_to, hosted=request.hosted)
    # The session is made before the screen is taken, so that a wrong option is refused plainly.
    session = (_resumed if request.resume else _started)(request, source, settings, store)
    with Signals() as signals:
        try:
            _play_in_a_view(session, request, settings, signals.hold)
        except EOFError:  # the terminal has gone
            pass
        except BaseException as error:
            if not isinstance(error, UsageError):
                with signals.hold:
                    _leave(session, request, source, store, series)
            raise
        with signals.hold:
            _leave(session, request, source, store, series)


def _started(request: Request, source: GameSource, settings: Settings, store: FileStore) -> Session:
    session = Session(
        request.game if isinstance(request.game, Game) else source,
        seed="random" if request.hosted and request.seed is None else request.seed,
        options=request.options,
        mods=request.mods,
        bots=request.bots,
        _tick=request.tick,
        store=store,
        registry=request.registry,
        _settings=settings,
    )
    _warn_of_misspelt_title(source, request.registry, settings)
    if store.found_a_save:
        command = _resume_command(request, source, store)
        session.notice = f"A saved game is waiting: {command if len(command) < 45 else 'use --resume'}"
    return session


def _warn_of_misspelt_title(source: GameSource, registry: Registry, settings: Settings) -> None:
    name, titles = source.name.lower(), settings.keys
    if titles and name not in titles:
        games = {offer.name.lower() for offer in registry.offers("game")}
        if slip := nearest(name, sorted(titles.keys() - games)):
            warn(f"{settings.origin} has [keys.{slip}], which is not used. Did you mean [keys.{name}]?")


def _resumed(request: Request, source: GameSource, settings: Settings, store: FileStore) -> Session:
    slot, solo = store.slot, SaveSlot(source.name, source.home)
    try:
        saved = slot.read(claim=True) if slot else None
        if slot and not saved and request.hosted and not request.save_to:
            saved = slot.copy_unmarked(solo)
    except OSError as error:
        raise UsageError(f"cannot read the saved game: {error.strerror}") from None
    if slot is None or saved is None:
        raise UsageError(f"there is no saved {'match' if request.hosted else 'game'} of {source.name} to resume")
    try:
        with showing_progress("Restoring the game") as progress:
            session = Session(
                source,
                seed="random" if request.hosted else None,  # It is for the games after this one.
                _tick=request.tick,
                store=store,
                bots=request.bots,
                resume=saved,
                progress=progress,
                registry=request.registry,
                _settings=settings,
            )
    except BadRecording as error:  # the file is sound, and may fit again once an edit is undone
        raise UsageError(
            f"the saved game does not fit the game as it is now, and is left at {slot.path}: {error}"
        ) from None
    except Diverged as error:
        why = f"{error}. A save needs the game to be as it was"
        raise Diverged(f"the saved game cannot be restored, and is left at {slot.path}: {why}") from None
    if sum(not player.is_computer for player in session.playthrough.board._simulation.players.all) > 1:
        with contextlib.suppress(OSError):
            solo.release()  # If an unmarked save was copied, it has proved to be a match, and is kept only as one.
    return session


def _play_in_a_view(session: Session, request: Request, settings: Settings, hold: Hold) -> None:
    turn_based = session.playthrough.game.tick is None
    with opened_view(request.registry, request.view, settings, turn_based=turn_based) as view:
        if is_line_view(view):
            _converse(session, view, hold)
            return
        _drive_with_sound(session, view, request.registry, request.mute, hold)
    if session.mode == "ended" and not session.playthrough.game.play_again:
        _print_result(session)


def _drive_with_sound(session: BaseSession, view: View, registry: Registry, mute: bool, hold: Hold = NO_HOLD) -> None:
    with contextlib.closing(Audio(registry, mute=mute)) as audio:
        drive(session, view, hold, audio=audio if has_terminal() else None)


def _converse(session: Session, view: Any, hold: Hold) -> None:
    if session.notice:
        tell(session.notice)
    try:
        converse(session, view, hold)
    except EOFError:
        _print_result(session)
        raise _InputEnded("the input ended before the game did") from None
    _print_result(session)


def _print_result(session: Session) -> None:
    for line in session.result():
        show(line)


def _leave(session: Session, request: Request, source: GameSource, store: FileStore, series: RecordingSeries) -> None:
    """However the player leaves, keep the game."""
    session.close()
    store.flush()
    warn(*session.warnings)
    if session.failed:
        return
    if request.record_to and session.playthrough.board.outcome is None:
        series.add(session.recording())
    if store.saved_on_leaving:
        beside = ", beside the one that another window has saved" if store.slot and store.slot.moved_over else ""
        tell(f"the game is saved{beside}. To go on: {_resume_command(request, source, store)}")
    if request.debug:
        warn(*session.playthrough.doubts())


def _resume_command(request: Request, source: GameSource, store: FileStore) -> str:
    elsewhere = ["--save", store.slot.path] if store.slot and store.slot.path != store.slot.usual_path else []
    return age_command(request.command, source.path or source.name, "--resume", *elsewhere)


def watch(recording: Recording, game: str | None, registry: Registry, view_name: str | None, mute: bool) -> None:
    from age_core.session.replay_session import ReplaySession  # not needed before a game's first frame

    settings = read_settings()
    with contextlib.redirect_stdout(sys.stderr):
        session = ReplaySession(recording, game, registry=registry, _settings=settings)
    turn_based = session.playthrough.game.tick is None
    if view_name is None and not turn_based and not has_terminal():
        raise UsageError("there is no terminal to watch in. Without one, use --verify or --cast FILE.")
    with (
        Signals(),
        contextlib.suppress(EOFError),
        opened_view(registry, view_name, settings, turn_based=turn_based) as view,
    ):
        narrate(session, view) if is_line_view(view) else _drive_with_sound(session, view, registry, mute)


def play_from_program(
    game: Game, seed: int | None, options: Mapping[str, object], mods: Sequence[str], view: str | None, resume: bool
) -> None:
    with _exiting_as_the_command_does():
        play(Request(game, installed(), seed, options, mods, view, resume=resume, debug=sys.flags.dev_mode))


def play_board(
    board: Board, registry: Registry, tick: float | None, controls: Mapping[str, Control] | None, view: str | None
) -> None:
    tick = None if tick is None else check_seconds("tick", tick)
    source = bare_game(board, tick, _DEFAULT_CONTROLS if controls is None else controls)
    with _exiting_as_the_command_does(), Signals(), contextlib.suppress(EOFError):
        settings = read_settings()._replace(keys={}, player_keys={})  # A bare board has no name to set keys under.
        session = Session(source, seed=board.seed, registry=registry, _settings=settings)
        with opened_view(registry, view, settings, turn_based=tick is None) as screen:
            converse(session, screen) if is_line_view(screen) else _drive_with_sound(session, screen, registry, False)


@contextlib.contextmanager
def _exiting_as_the_command_does() -> Iterator[None]:
    """The player of a game's script gets the message and status that the `age` command gives, and no traceback."""
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except ReaderGone:
        raise SystemExit(0) from None
    except (UsageError, _InputEnded) as error:
        tell(str(error))
        raise SystemExit(2 if isinstance(error, UsageError) else 1) from None
