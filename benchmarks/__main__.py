"""Measure AGE beside its peers, and print a Markdown table."""

import argparse
import os
import sys
import tempfile
from importlib import import_module

from benchmarks import report

# Each is a module with `rows()`, and a `NOTE` on its method. It is imported only if it is run.
PARTS = (
    "swarm",
    "scaling",
    "churn",
    "long_games",
    "drawing",
    "effects",
    "idling",
    "sound",
    "latency",
    "startup",
    "verifying",
    "gym",
    "chase",
    "crowds",
    "sight",
    "rooms",
    "art",
    "copies",
    "pushing",
    "web",
    "page_sound",
    "hosting",
    "own_screens",
    "release",
    "steps",
    "forks",
    "untouched",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="NAME", help=f"run only these, of: {', '.join(PARTS)}")
    names = parser.parse_args().parts or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]!r}. On offer: {', '.join(PARTS)}")
    if sys.platform != "linux":
        parser.error("the benchmarks need Linux, to read the CPU clock of another process")

    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy's idle threads would be charged to whoever ran next
    os.environ["SSH_TTY"] = "a benchmark"  # Games are then silent, unless a part gives them a device of its own.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.pop("PYTHONUNBUFFERED", None)
    parts = [import_module(f"benchmarks.{name}") for name in names]
    print(report.setting(), report.HEADING, sep="\n\n", flush=True)
    for part in parts:
        with tempfile.TemporaryDirectory(prefix="age-") as home:
            os.environ["AGE_HOME"] = home
            for row in part.rows():
                print(row, flush=True)
    print()
    for name, part in zip(names, parts, strict=True):
        print(f"- `{name}`: {part.NOTE}")


if __name__ == "__main__":
    main()
