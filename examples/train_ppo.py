"""Teach Stable-Baselines3's PPO the maze, on one core: python examples/train_ppo.py --record best.age"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

Planes = NDArray[np.uint8]
Policy = Callable[[Planes], Any]

SIGHT = 4  # tiles, each way
TEST_SEEDS = range(10**9, 10**9 + 20)  # beyond any that a reset with no seed draws, so training meets none of them


def round_the_player(planes: Planes) -> Planes:
    """The tiles in sight. With the player always in the middle, what is learnt at one junction holds at the others."""
    player, others = planes[0], planes[1:]
    y, x = divmod(int(player.argmax()), player.shape[1])
    near = np.arange(-SIGHT, SIGHT + 1)
    view: Planes = others.take(y + near, axis=1, mode="wrap").take(x + near, axis=2, mode="wrap")  # as the tunnel does
    return view


def make_maze() -> gymnasium.Env[Planes, Any]:
    env = gymnasium.make(
        "age_gym:age-planes/maze-v0",
        tags=["player", "wall", "dot", "pellet", "ghost"],
        crop=(10, 0, 58, 20),  # the maze, without the panels beside it
        cell=(2, 1),  # a tile is two characters wide
        frame_skip=4,
        score_reward=0.02,  # PPO learns best from rewards of about 1
        max_episode_steps=1000,
    )
    side = 2 * SIGHT + 1
    space = gymnasium.spaces.Box(0, 1, (4, side, side), np.uint8)
    return gymnasium.wrappers.TransformObservation(env, round_the_player, space)


def train(steps: int, seed: int, file: str | None) -> Policy:
    torch.set_num_threads(1)  # the network is too small to gain from more
    envs = make_vec_env(make_maze, n_envs=8, seed=seed)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=256,
        learning_rate=1e-3,
        gamma=0.95,
        ent_coef=0.01,
        seed=seed,
        device="cpu",
    )
    model.learn(steps)
    if file:
        model.save(file)
    return lambda planes: model.predict(planes)[0]


def evaluate(name: str, policy: Policy, recording: str | None = None) -> float:
    """Play each test seed, save the best episode if asked to, and return the mean score."""
    env = make_maze()
    scores: list[float] = []
    for seed in TEST_SEEDS:
        planes, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            planes, _, terminated, truncated, info = env.step(policy(planes))
        scores.append(info["score"])
        if recording and scores[-1] == max(scores):
            env.get_wrapper_attr("record")(recording)
    mean, deviation = statistics.mean(scores), statistics.stdev(scores)
    print(f"{name}: mean {mean:.0f}, deviation {deviation:.0f}, from {min(scores):.0f} to {max(scores):.0f}")
    return mean


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train PPO on the maze, and compare it with random play.")
    parser.add_argument("--steps", type=int, default=50_000, help="how long to train")
    parser.add_argument("--seed", type=int, default=0, help="for the network and the games that it trains on")
    parser.add_argument("--record", metavar="FILE", help="save the best test episode, for `age replay`")
    parser.add_argument("--save", metavar="FILE", help="save the policy, for maze_bot.py")
    parser.add_argument("--at-least", type=float, default=0, metavar="RATIO", help="fail below this many times random")
    arguments = parser.parse_args()

    actions = make_maze().action_space
    actions.seed(arguments.seed)
    baseline = evaluate("Random", lambda _: actions.sample())
    print(f"Training for {arguments.steps:,} steps...", flush=True)
    start = time.process_time()
    policy = train(arguments.steps, arguments.seed, arguments.save)
    print(f"That took {time.process_time() - start:.0f} s of CPU time")
    ratio = evaluate("PPO", policy, arguments.record) / baseline
    print(f"PPO scores {ratio:.1f} times as much as random play")
    raise SystemExit(0 if ratio >= arguments.at_least else f"That is less than {arguments.at_least:g} times.")
