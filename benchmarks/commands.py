"""Run whole programs, and find what they cost."""

import resource
import subprocess
import sys
from pathlib import Path

AGE = str(Path(sys.executable).with_name("age"))
TETRIS = (AGE, "play", "tetris", "--seed", "1", "-o", "level=1")
TETRIS_IS_DRAWN = b"Marathon"  # the status line, which is the last of a frame


def cpu_seconds(*command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
