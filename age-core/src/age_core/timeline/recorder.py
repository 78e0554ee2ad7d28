"""Make recordings of a game in play, and of one that has failed."""

from __future__ import annotations

from collections.abc import Callable
from types import TracebackType

from age_core.errors import GameRefused, UsageError, note_tick
from age_core.timeline.history import checksum, has_stand_ins
from age_core.timeline.recording import Recording, written_option
from age_core.timeline.scripts import is_plain
from age_core.timeline.timeline import Timeline

CrashHandler = Callable[[Recording, BaseException], object]


class Recorder:
    """Hand its `timeline` to a `Playthrough`, and run the game's code inside `with recorder:`.

    If that fails, the error gains the tick, and `on_crash` is given a recording that ends in the failure.
    """

    def __init__(self, on_crash: CrashHandler | None = None, timeline: Timeline | None = None) -> None:
        self.timeline = timeline or Timeline()
        self.failed = False
        self.practice = False
        self.bots: list[str] = []
        self._on_crash = on_crash

    def __enter__(self) -> Recorder:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> None:
        if error is not None and isinstance(error, Exception | SystemExit) and not self.failed:
            self.failed = True
            if self.timeline.is_begun and not isinstance(error, UsageError | GameRefused):
                note_tick(error, self.timeline.simulation.ticks)
                if self._on_crash is not None:
                    self._on_crash(self.recording(), error)

    def recording(self) -> Recording:
        timeline = self.timeline
        history, start, outcome = timeline.history, timeline.start, timeline.simulation.outcome
        frame, seats = None, dict(history.seat_checksums)
        if timeline.is_settled and not self.failed:
            with self:  # A frame runs the game's `status`.
                frame = timeline.frame()
                seats.update({history.ticks: timeline.seat_checksums()} if seats else {})
        actions, recalled = history.script(), {tick: dict(values) for tick, values in history.memory.recalled.items()}
        # The oldest format that can hold it, so that an older AGE opens whatever uses nothing new.
        is_rich = history.has_stand_ins or (frame is not None and has_stand_ins(frame))
        is_new = is_rich or recalled or outcome == "tie" or not is_plain(actions)
        checksums = {**history.checksums, **(history.rich_checksums if is_new else {})}
        if frame is not None:
            checksums[history.ticks] = checksum(frame.rich_lines if is_new else frame.lines)
        return Recording(
            format=2 if is_new else 1,
            game=start.source.name,
            distribution=start.source.distribution,
            revision=1 if start.revision is None else start.revision,
            versions=start.versions(),
            seed=start.seed,
            options={name: written_option(value) for name, value in start.all_options.items()},
            mods=list(start.mods),
            ticks=history.ticks,
            outcome=outcome,
            crashed=self.failed,
            actions=actions,
            checksums=checksums,
            practice=self.practice,
            recalled=recalled,
            seat_checksums=seats,
            bots=self.bots,
            edition=timeline.simulation.state.edition,
        )
