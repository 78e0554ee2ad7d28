"""A policy in a seat sees and does what it did in its environment."""

import types
import zlib

import gymnasium
import numpy as np
import pytest

from age_core import Blueprint, Control, Game, Playthrough, Registry, Session, UsageError, char, hookimpl
from age_gym import GameEnv, PlanesEnv, PolicyBot


class Drift:
    def step(self, me, tick):
        return ("right" in tick.held) - ("left" in tick.held), (tick.action == "hop") - (tick.random.random() < 0.2)


class Pond(Game):
    tick, size = 0.02, (30, 12)
    controls = {"left": Control("a", holds=True), "right": Control("d", holds=True), "hop": Control("w")}

    def setup(self, board):
        board.add(Blueprint("duck", char("d"), moves=[Drift]), (15, 6))


class Policy:
    """Its action depends on all of the observation."""

    def __init__(self, env):
        self.count, self.seen = env.action_space.n, []

    def __call__(self, observation):
        self.seen.append(observation.tobytes())
        return zlib.crc32(self.seen[-1] + bytes([len(self.seen)])) % self.count


def seated(env, policy, game=Pond):
    plugin = types.ModuleType("policies")
    plugin.age_bots = hookimpl(lambda: {"policy": lambda: PolicyBot(env, policy)})
    return Session(game, seed=3, bots=["1=policy"], registry=Registry.of(plugin))


@pytest.mark.parametrize("kind", [GameEnv, PlanesEnv])
def test_it_has_the_observations_and_the_timing_of_its_training(kind):
    def make():
        env = gymnasium.wrappers.TransformObservation(kind(Pond, frame_skip=3), lambda seen: seen[..., 5:25], None)
        return gymnasium.wrappers.TimeLimit(gymnasium.wrappers.TransformObservation(env, np.flip, None), 99)

    env = make()
    trained, playing = Policy(env), Policy(env)
    observation, _ = env.reset(seed=3)
    for _ in range(20):
        observation, *_ = env.step(trained(observation))
    session = seated(make(), playing)
    for second in range(99):
        if session.playthrough.board.ticks < 60:
            session.advance(second)
    assert playing.seen == trained.seen
    assert len(set(playing.seen)) > 10
    assert session.playthrough.frame() == env.unwrapped.playthrough.frame()


def test_another_game_is_refused():
    class Lake(Pond):
        controls = {"dive": Control("s")}

    with pytest.raises(UsageError, match="its policy is for"):
        seated(PlanesEnv(Pond), int, Lake)


def test_a_wrapper_that_works_as_it_steps_is_refused():
    with pytest.raises(UsageError, match="cannot apply FrameStackObservation"):
        PolicyBot(gymnasium.wrappers.FrameStackObservation(PlanesEnv(Pond), 2), int)
    with pytest.raises(UsageError, match="env must be"):
        PolicyBot(Playthrough(Pond), int)
