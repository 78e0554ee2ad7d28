"""How much faster than real time a recording is verified."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.commands import AGE, cpu_seconds
from benchmarks.report import Row, figure
from benchmarks.tick_lengths import seconds_a_tick
from benchmarks.timing import best_of

RECORDINGS = Path(__file__).resolve().parent.parent / "tests" / "stored" / "recordings"

NOTE = "CPU time of `age replay --verify` on a stored recording, less that of the same recording cut to no ticks."


def rows() -> Iterator[Row]:
    for game, target in (("tetris", 500), ("shooter", 100)):
        whole = RECORDINGS / f"{game}-1.json"
        recording = json.loads(whole.read_text())
        cut = {"ticks": 0, "actions": "", "outcome": None, "checksums": {"0": recording["checksums"]["0"]}}
        with tempfile.TemporaryDirectory() as folder:
            empty = Path(folder, "empty.json")
            empty.write_text(json.dumps(recording | cut))
            verify = partial(cpu_seconds, AGE, "replay", "--verify")
            best = best_of({"whole": partial(verify, str(whole)), "empty": partial(verify, str(empty))}, rounds=5)
        rate, real_time = recording["ticks"] / (best["whole"] - best["empty"]), 1 / seconds_a_tick(game)
        work, ratio = f"Verifying {game}, ticks a second", rate / real_time
        yield Row(work, figure(rate), f"real time {real_time:g}", ratio, f"at least {target}", ratio >= target)
