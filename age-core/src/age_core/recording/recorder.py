"""Make recordings of a game in play, and of one that has failed."""

from __future__ import annotations

from collections.abc import Callable
from types import TracebackType

from age_core.games.history import History, checksum
from age_core.games.options import TextFile
from age_core.games.scripts import format_script
from age_core.model.errors import UsageError, note_tick
from age_core.recording.format import Recording

CrashHandler = Callable[[Recording, BaseException], object]


def make_recording(history: History, *, crashed: bool = False) -> Recording:
    start = history.start
    assert start is not None
    checksums = dict(history.checksums)
    if history.settled and not crashed:
        checksums[history.ticks] = checksum(start.board.frame())
    return Recording(
        game=start.source.name,
        distribution=start.source.distribution,
        revision=start.game.revision,
        versions=start.versions(),
        seed=start.board.seed,
        options={name: vars(each) if isinstance(each, TextFile) else each for name, each in start.options.items()},
        mods=list(start.mods),
        ticks=history.ticks,
        outcome=start.board.outcome,
        crashed=crashed,
        actions=format_script(history.runs),
        checksums=checksums,
    )


class CrashWatch:
    """Put it round a game's code. If that fails, the error gains the tick, and `handler` a recording that ends so."""

    def __init__(self, history: History, handler: CrashHandler | None = None) -> None:
        self.failed = False
        self._history = history
        self._handler = handler

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> None:
        if isinstance(error, Exception | SystemExit) and not self.failed:
            self.failed = True
            if self._history.start is not None:
                note_tick(error, self._history.start.board.ticks)
                if self._handler is not None and not isinstance(error, UsageError):
                    self._handler(make_recording(self._history, crashed=True), error)
