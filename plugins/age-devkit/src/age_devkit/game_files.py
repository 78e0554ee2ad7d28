"""The conformance checks for a game that is a file, and not a plugin."""

from __future__ import annotations

import os
from functools import partial
from types import FrameType

from age_core import Playthrough, Registry, UsageError
from age_devkit.oversights import oversights
from age_devkit.repeatability import unrepeatable
from age_devkit.reports import Report, describe
from age_devkit.trials import drawing_fault, fork_fault, game_trial, recording_fault
from age_devkit.watchdog import time_limit


def is_path(name: str) -> bool:
    """The rule of `age play`. No distribution's name has a slash."""
    return name.endswith(".py") or "/" in name or os.sep in name


def examine_file(path: str, registry: Registry) -> Report:
    """A file that holds no game to check is a `UsageError`. One that hangs ends the process."""
    report, game = Report(1), None
    doubts: list[str] = []
    try:
        with time_limit(path, report.faults):
            game = type(Playthrough(path, registry=registry, strict=True).game)
            # One class shows state that outlasts a game. Loading the file afresh shows chance drawn as it is loaded.
            fault = unrepeatable(partial(game_trial, game, registry, doubts), game)
            fault = fault or unrepeatable(partial(game_trial, path, registry, doubts), game)
            fault = fault or recording_fault(path, registry) or drawing_fault(path, registry)
            fault = fault or fork_fault(path, registry, doubts)
            if fault is None:
                doubts += oversights(path, registry)
    except (Exception, SystemExit) as error:
        if game is None and isinstance(error, UsageError):
            raise
        doing = "it cannot start" if game is None else "it fails under random actions"
        fault = f"{doing}: {describe(error, partial(_is_beside, path))}"
    report.add(path, fault, doubts)
    return report


def _is_beside(path: str, frame: FrameType) -> bool:
    source = frame.f_code.co_filename
    return os.path.isfile(source) and _folder(source) == _folder(path)


def _folder(path: str) -> str:
    return os.path.dirname(os.path.realpath(path))
