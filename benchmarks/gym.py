"""Steps a second for Tetris through Gymnasium."""

from collections.abc import Iterator
from random import Random
from typing import Any

import gymnasium

from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

_IDS = {"AGE": "age_gym:age/tetris-v0", "peer": "tetris_gymnasium.envs:tetris_gymnasium/Tetris"}

NOTE = (
    "random actions through `gymnasium.make` and its default wrappers, resets included. A step is one action in both, "
    "but tetris-gymnasium's piece also falls a row in each, where AGE's step is one tick."
)


def rows() -> Iterator[Row]:
    cost = seconds_a_step({name: random_play(each) for name, each in _IDS.items()}, seconds=0.3)
    ratio, beside = cost["peer"] / cost["AGE"], f"tetris-gymnasium {figure(1 / cost['peer'])}"
    yield Row("Tetris through Gymnasium, steps a second", figure(1 / cost["AGE"]), beside, ratio, "twice", ratio >= 2)


def random_play(name: str) -> Step:
    environment: Any = gymnasium.make(name)
    environment.reset(seed=1)
    random, actions = Random(1), int(environment.action_space.n)

    def step() -> None:
        _, _, terminated, truncated, _ = environment.step(random.randrange(actions))
        if terminated or truncated:
            environment.reset()

    return step
