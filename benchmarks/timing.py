"""Compare rivals on a machine whose speed comes and goes: they take turns, and each keeps its best round."""

import time
from collections.abc import Callable, Mapping
from functools import partial

Step = Callable[[], object]


def best_of(trials: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The least that each trial returned."""
    results = [{name: trial() for name, trial in trials.items()} for _ in range(rounds)]
    return {name: min(result[name] for result in results) for name in trials}


def seconds_a_step(steps: Mapping[str, Step], rounds: int = 7, seconds: float = 0.08) -> dict[str, float]:
    """CPU time for one call of each, from rounds that last about `seconds`, or one call if that is longer."""
    return best_of({name: partial(_mean_cost, step, seconds) for name, step in steps.items()}, rounds)


def _mean_cost(step: Step, seconds: float) -> float:
    calls, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        batch = 1 + calls // 8  # reading the clock costs as much as the quickest steps
        for _ in range(batch):
            step()
        calls += batch
    return spent / calls
