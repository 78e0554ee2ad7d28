"""Bring a saved game back to the tick at which it was left, by running its actions again."""

from __future__ import annotations

import sys
import time

from age_core.games.finding import GameSource
from age_core.local.saves import SaveSlot
from age_core.model.errors import UsageError
from age_core.plugins.registry import Registry
from age_core.recording.format import BadRecording
from age_core.recording.replay import Diverged, Replay

_SECONDS_BEFORE_PROGRESS = 1
_SECONDS_BETWEEN_REPORTS = 0.25


def resume(slot: SaveSlot | None, source: GameSource, registry: Registry) -> Replay:
    try:
        recording = slot.read(claim=True) if slot else None
        if slot is None or recording is None:
            raise UsageError(f"there is no saved game of {source.name} to resume")
        try:
            replay = Replay(recording, source, registry)
            _run_with_progress(replay)
        except BadRecording as error:
            raise slot.damaged(error) from None
        except Diverged as error:
            raise Diverged(f"the saved game cannot be restored, and is left at {slot.path}: {error}") from None
    except OSError as error:
        raise UsageError(f"cannot read the saved game: {error.strerror}") from None
    return replay


def _run_with_progress(replay: Replay) -> None:
    due, shown = time.monotonic() + _SECONDS_BEFORE_PROGRESS, False
    try:
        while not replay.finished:
            replay.step()
            if time.monotonic() >= due:
                due, shown = time.monotonic() + _SECONDS_BETWEEN_REPORTS, True
                _report(replay, end="")
    finally:
        if shown:
            _report(replay, end="\n")


def _report(replay: Replay, *, end: str) -> None:
    print(f"\rRestoring the game: {replay.ticks / replay.length:.0%}", end=end, file=sys.stderr, flush=True)
