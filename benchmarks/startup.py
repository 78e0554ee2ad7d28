"""How soon `age` answers, beside a Python that only imports what it depends on."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import distribution

from benchmarks.commands import AGE, TETRIS, TETRIS_IS_DRAWN, cpu_seconds
from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal
from benchmarks.timing import best_of

_IMPORTS = f"import pluggy, importlib{'.' if sys.version_info >= (3, 14) else '_'}metadata"
_ROUNDS = 15

NOTE = (
    f'beside `python -c "{_IMPORTS}"`; best of {_ROUNDS} interleaved runs, '
    "with bytecode compiled. The peers are installed too, which lengthens the search for plugins."
)


def rows() -> Iterator[Row]:
    listing, imports = partial(cpu_seconds, AGE, "list"), partial(cpu_seconds, sys.executable, "-c", _IMPORTS)
    yield _compared("`age list`, CPU ms", listing, imports, 2.2)
    yield _compared("Tetris's first frame, ms by the wall clock", _first_frame, _imports_alone, 3)


def _compared(work: str, age: Callable[[], float], imports: Callable[[], float], limit: float) -> Row:
    age()  # these two runs compile the bytecode
    imports()
    best = best_of({"age": age, "imports": imports}, _ROUNDS)
    if '"editable":true' in (distribution("age-core").read_text("direct_url.json") or "").replace(" ", ""):
        work += " (editable install, not wheels)"
    ratio, beside = best["age"] / best["imports"], f"imports alone {figure(best['imports'] * 1000)}"
    return Row(work, figure(best["age"] * 1000), beside, ratio, f"at most {limit}", ratio <= limit)


def _first_frame() -> float:
    started = time.perf_counter()
    with Terminal(*TETRIS) as terminal:
        terminal.read_until(TETRIS_IS_DRAWN)
        return time.perf_counter() - started


def _imports_alone() -> float:
    started = time.perf_counter()
    cpu_seconds(sys.executable, "-c", _IMPORTS)
    return time.perf_counter() - started
