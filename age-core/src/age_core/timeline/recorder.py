"""Make recordings of a game in play, and of one that has failed."""

from __future__ import annotations

from collections.abc import Callable
from types import TracebackType

from age_core.errors import GameRefused, UsageError, note_tick
from age_core.games.game import revision_of
from age_core.timeline.history import History, checksum, has_stand_ins
from age_core.timeline.recording import Recording, written_option
from age_core.timeline.scripts import is_plain

CrashHandler = Callable[[Recording, BaseException], object]


class Recorder:
    """Hand its `history` to a `Playthrough`, and run the game's code inside `with recorder:`.

    If that fails, the error gains the tick, and `on_crash` is given a recording that ends in the failure.
    """

    def __init__(self, on_crash: CrashHandler | None = None, history: History | None = None) -> None:
        self.history = history or History()
        self.failed = False
        self.practice = False
        self._on_crash = on_crash

    def __enter__(self) -> Recorder:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> None:
        if isinstance(error, Exception | SystemExit) and not self.failed:
            self.failed = True
            start = self.history.start
            if start is not None and not isinstance(error, UsageError | GameRefused):
                note_tick(error, start.board.ticks)
                if self._on_crash is not None:
                    self._on_crash(self.recording(), error)

    def recording(self) -> Recording:
        history, start = self.history, self.history.start
        assert start is not None
        frame = None
        if history.settled and not self.failed:
            with self:  # a frame runs the game's `status`
                frame = start.board.frame()
        actions, recalled = history.script(), {tick: dict(each) for tick, each in history.memory.recalled.items()}
        # The oldest format that can hold it, so that an older AGE opens whatever uses nothing new.
        is_rich = history.has_stand_ins or (frame is not None and has_stand_ins(frame))
        is_new = is_rich or recalled or start.board.outcome == "tie" or not is_plain(actions)
        checksums = {**history.checksums, **(history.rich_checksums if is_new else {})}
        if frame is not None:
            checksums[history.ticks] = checksum(frame.rich_lines if is_new else frame.lines)
        revision = revision_of(start.game)
        return Recording(
            format=2 if is_new else 1,
            game=start.source.name,
            distribution=start.source.distribution,
            revision=1 if revision is None else revision,
            versions=start.versions(),
            seed=start.board.seed,
            options={name: written_option(each) for name, each in start.options.items()},
            mods=list(start.mods),
            ticks=history.ticks,
            outcome=start.board.outcome,
            crashed=self.failed,
            actions=actions,
            checksums=checksums,
            practice=self.practice,
            recalled=recalled,
            edition=start.board._state.edition,
        )
