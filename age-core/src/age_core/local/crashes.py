"""Keep a recording of a game that fails."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from age_core.games.playthrough import failed_playthrough
from age_core.local.home import data_folder
from age_core.local.messages import replay_command
from age_core.local.writing import replace_file, unique_stamp
from age_core.model.errors import UsageError, add_note


@contextlib.contextmanager
def recording_crashes(record_to: Callable[[], Path | None]) -> Iterator[None]:
    """Write the recording to the file that the player asked for, if any, and add its place to the error."""
    try:
        yield
    except (Exception, SystemExit) as error:
        playthrough = failed_playthrough(error)
        if playthrough is not None and playthrough._source.home and not isinstance(error, UsageError):
            path = record_to() or data_folder() / "crashes" / f"{playthrough.name}-{unique_stamp()}.json"
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, [playthrough._recording(crashed=True).encode()])
                add_note(error, f"to see it again: {replay_command(path, playthrough._source.path)}")
            except OSError as failure:
                add_note(error, f"no recording could be kept ({failure.strerror})")
        raise
