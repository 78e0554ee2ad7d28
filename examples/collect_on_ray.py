"""Play episodes in parallel on Ray, from an id alone: python examples/collect_on_ray.py --episodes 100"""

import argparse
import os
import statistics
import time
from typing import NamedTuple
from unittest import mock

import gymnasium


class Episode(NamedTuple):
    """The seed and the actions decide all the rest, so they are all that need cross the network."""

    seed: int
    actions: list[int]
    score: float


def play(env_id: str, seed: int) -> Episode:
    """One episode of random play. The id names its own module, so a worker needs no set-up."""
    env = gymnasium.make(env_id)
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed)
    actions = []
    terminated = truncated = False
    while not (terminated or truncated):
        actions.append(int(env.action_space.sample()))  # your policy goes here
        _, _, terminated, truncated, info = env.step(actions[-1])
    return Episode(seed, actions, info["score"])


def collect(env_id: str, count: int, address: str | None) -> list[Episode]:
    """Play seeds 0 to `count - 1`, on the cluster at `address` or else on this machine's cores."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address is None:
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # listen on loopback; despite its name, on Linux too
    import ray  # only now, since it reads those as it is imported

    if address is None:
        # Even with the dashboard and statistics off, Ray starts the dashboard's process, which asks the metadata
        # addresses of three clouds where it is running. No setting stops that, and tasks do not need the process.
        with mock.patch("ray._private.node.Node.start_api_server"):
            ray.init("local", include_dashboard=False)
    else:
        ray.init(address)
    task = ray.remote(play)
    start = time.perf_counter()
    episodes: list[Episode] = ray.get([task.remote(env_id, seed) for seed in range(count)])
    seconds, steps = time.perf_counter() - start, sum(len(each.actions) for each in episodes)
    print(f"{count} episodes, {steps:,} steps, in {seconds:.1f} s on {ray.cluster_resources()['CPU']:.0f} cores")
    ray.shutdown()
    return episodes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Collect episodes of random play on Ray.")
    parser.add_argument("id", nargs="?", default="age_gym:age-planes/shooter-v0", help="the environment")
    parser.add_argument("--episodes", type=int, default=20, help="how many to play")
    parser.add_argument("--address", help="a running cluster, such as `auto`; without it, Ray starts on this machine")
    arguments = parser.parse_args()
    if arguments.episodes < 1:
        parser.error("--episodes must be at least 1")
    try:
        gymnasium.make(arguments.id)  # a mistake is better told here than by every worker
    except gymnasium.error.Error as error:
        parser.error(str(error))

    episodes = collect(arguments.id, arguments.episodes, arguments.address)
    best = max(episodes, key=lambda each: each.score)
    print(f"Mean score {statistics.mean(each.score for each in episodes):.0f}; best {best.score:.0f}, seed {best.seed}")
    if play(arguments.id, best.seed) != best:
        raise SystemExit("That seed plays differently here: do the workers have the same versions?")
    print("That seed plays the same here as on its worker")
