"""A bound on how long `age check` waits for a plugin."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from age_devkit.reports import as_text

SECONDS: float = 60


@contextmanager
def time_limit(subject: str, earlier_faults: Sequence[str]) -> Iterator[None]:
    """If the block takes too long, print the faults so far, name `subject`, and end the process with 1."""

    def give_up() -> None:
        try:
            fault = f"{subject}: it has not finished after {SECONDS:g} seconds, so the checks stop here"
            print(as_text([*earlier_faults, fault]), flush=True)
        finally:
            os._exit(1)  # no portable way interrupts another thread, and the plugin might catch an exception

    timer = threading.Timer(SECONDS, give_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
