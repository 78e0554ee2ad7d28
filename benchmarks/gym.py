"""Steps a second through Gymnasium: Tetris beside a peer, and each game's planes beside its characters."""

from collections.abc import Iterator
from random import Random
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

_IDS = {"AGE": "age_gym:age/tetris-v0", "peer": "tetris_gymnasium.envs:tetris_gymnasium/Tetris"}
_MINATAR = EnvSpec("MinAtar/SpaceInvaders-v1", "minatar.gym:BaseEnv")
_GAMES = {"tetris": "Tetris", "shooter": "The shooter", "pig": "Pig", "maze": "The maze", "sokoban": "Sokoban"}

NOTE = (
    "random actions through `gymnasium.make` and its default wrappers, resets included. A step is one action in both, "
    "but tetris-gymnasium's piece also falls a row in each, where AGE's step is one tick. "
    "Planes have `frame_skip=1` and every tag. Each id plays the revision that it is pinned to, "
    "unless the row names one. MinAtar's Space Invaders, whose board is 10 by 10, is run in the same way."
)


def rows() -> Iterator[Row]:
    cost = seconds_a_step({name: random_play(each) for name, each in _IDS.items()}, seconds=0.3)
    ratio, beside = cost["peer"] / cost["AGE"], f"tetris-gymnasium {figure(1 / cost['peer'])}"
    yield Row("Tetris through Gymnasium, steps a second", figure(1 / cost["AGE"]), beside, ratio, "twice", ratio >= 2)
    for game, title in _GAMES.items():
        yield planes_row(game, title)
    yield planes_row("shooter", "The shooter's revision 1", revision=1)


def planes_row(game: str, title: str, **arguments: Any) -> Row:
    steps = {
        "planes": random_play(f"age_gym:age-planes/{game}-v0", frame_skip=1, **arguments),
        "characters": random_play(f"age_gym:age/{game}-v0"),
        "MinAtar": random_play(_MINATAR, game="space_invaders", use_minimal_action_set=True),
    }
    cost = seconds_a_step(steps, seconds=0.4)
    ratio = cost["characters"] / cost["planes"]
    beside = f"characters {figure(1 / cost['characters'])}; MinAtar {figure(1 / cost['MinAtar'])}"
    return Row(f"{title} as planes, steps a second", figure(1 / cost["planes"]), beside, ratio, "faster", ratio > 1)


def random_play(name: str | EnvSpec, **arguments: Any) -> Step:
    environment: Any = gymnasium.make(name, **arguments)
    environment.reset(seed=1)
    random, actions = Random(1), int(environment.action_space.n)

    def step() -> None:
        _, _, terminated, truncated, _ = environment.step(random.randrange(actions))
        if terminated or truncated:
            environment.reset()

    return step
