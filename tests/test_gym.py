"""The shipped games as Gymnasium environments."""

import copy
import json
import os
import pickle
import runpy
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

BOT = Path(__file__).parents[1] / "examples/tetris_bot.py"
GAMES = ["maze", "pig", "shooter", "showcase", "sokoban", "tetris"]


def python(*arguments, **env):
    return subprocess.check_output([sys.executable, *arguments], text=True, env={**os.environ, **env})


age = partial(python, "-m", "age_core")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_gymnasium_finds_no_fault(name):
    check_env(gymnasium.make(f"age_gym:age/{name}-v0").unwrapped)


@pytest.mark.parametrize("name", ["shooter", "tetris"])
def test_a_seed_gives_the_game_that_age_run_does(name):
    env = gymnasium.make(f"age_gym:age/{name}-v0", render_mode="ansi", frame_skip=200, revision=None)
    env.reset(seed=11)
    env.step(0)
    assert env.render().split() == age("run", name, "--seed", "11", "--ticks", "200").split()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("pig", {"options": {"players": "computer,human"}}),
        ("shooter", {"mods": ["move enemy=wave"], "frame_skip": 3}),
    ],
)
def test_an_episode_is_saved_as_a_recording_that_verifies(name, arguments, tmp_path):
    env = gymnasium.make(f"age_gym:age/{name}-v0", **arguments)
    env.reset(seed=1)
    env.reset()
    env.action_space.seed(1)
    steps = [env.step(env.action_space.sample()) for _ in range(200)]
    info = steps[-1][-1]
    assert sum(step[1] for step in steps) == info["score"]
    env.unwrapped.record(tmp_path / "episode.age")
    assert age("replay", tmp_path / "episode.age", "--verify").startswith(f"Verified: {info['tick']} ticks")


def test_the_first_ids_give_the_spaces_rewards_and_episodes_of_the_release(tmp_path):
    tests = Path(__file__).parent
    for path in tests.glob("released/0.1.0/*.whl"):
        with zipfile.ZipFile(path) as wheel:
            wheel.extractall(tmp_path)
    released_core, *released = json.loads(python(tests / "gym_episodes.py", PYTHONPATH=str(tmp_path)))
    core, *today = json.loads(python(tests / "gym_episodes.py"))
    assert tmp_path in Path(released_core).parents
    assert core != released_core
    for now, then in zip(today, released, strict=True):
        assert now == then, then["game"]
    shooter = [step for each in released if each["game"] == "shooter" for step in each["steps"]]
    assert any(step[2] for step in shooter), "no reward was compared"
    assert any(step[3] for step in shooter), "no ending was compared"


def test_an_action_that_holds_is_held_for_the_whole_step():
    env = gymnasium.make("age_gym:age/shooter-v0", revision=2, frame_skip=10).unwrapped
    env.reset(seed=0)
    (ship,) = env.playthrough.board.find("ship")
    start = ship.x
    env.step(env.action_names.index("right"))
    assert ship.x == start + 10


@pytest.mark.parametrize("context", [None, "spawn"])
def test_workers_in_other_processes_play_the_same_games(context):
    makers = [partial(gymnasium.make, "age_gym:age/tetris-v0")] * 2
    here, there = gymnasium.vector.SyncVectorEnv(makers), gymnasium.vector.AsyncVectorEnv(makers, context=context)
    try:
        assert np.array_equal(here.reset(seed=3)[0], there.reset(seed=3)[0])
        drop, endings = there.call("action_names")[0].index("drop"), 0
        for _ in range(40):
            expected, seen = here.step([drop, drop]), there.step([drop, drop])
            assert all(map(np.array_equal, expected[:4], seen[:4]))
            endings += seen[2].sum()
        assert endings > 2
    finally:
        there.close()


@pytest.mark.parametrize("seed", range(5))
def test_the_bot_finishes_a_sprint(seed):
    assert runpy.run_path(str(BOT))["sprint"](seed) == "win"


def test_the_bot_saves_a_recording_that_verifies(tmp_path):
    assert "Lines" in python(BOT, "--seed", "7", "--record", tmp_path / "sprint.age")
    assert age("replay", tmp_path / "sprint.age", "--verify").startswith("Verified")


def test_an_agent_can_undo_and_is_not_trapped_in_a_menu():
    env = gymnasium.make("age_gym:age/sokoban-v0")
    env.reset()
    actions = ["menu", "right", "solution", "right", "right", "undo", "right"]
    rewards = [env.step(env.unwrapped.action_names.index(action))[1] for action in actions]
    assert rewards == [0, 0, 0, 0, 1, -1, 1]


@pytest.mark.filterwarnings("error:.*has no plane")
@pytest.mark.parametrize("game", GAMES)
def test_each_game_plays_as_planes_and_its_recording_verifies(game, tmp_path):
    env = gymnasium.make(f"age_gym:age-planes/{game}-v0", sticky_actions=0.1)
    env.reset(seed=2)
    env.action_space.seed(2)
    for _ in range(80):
        observation, _, terminated, _, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        if terminated:
            break
    assert observation.any()
    env.unwrapped.record(tmp_path / "episode.age")
    subprocess.run([sys.executable, "-m", "age_core", "replay", "--verify", tmp_path / "episode.age"], check=True)


def test_tetris_has_its_falling_piece_and_its_stack_on_different_planes():
    env = gymnasium.make(
        "age_gym:age-planes/tetris-v0", tags=["piece", "block"], crop=(29, 0, 20, 20), cell=(2, 1)
    ).unwrapped
    env.reset(seed=1)
    for name in ["drop", *["soft"] * 5]:
        (piece, stack), *_ = env.step(env.action_names.index(name))
    assert ["".join(".#"[cell] for cell in row) for row in stack] == [
        "".join("." if cell == "." else "#" for cell in row) for row in env.report()["field"]
    ]
    assert (piece.sum(), stack.sum(), (piece & stack).sum()) == (4, 4, 0)


def test_the_shooters_lives_can_be_observed():
    env = gymnasium.make("age_gym:age-planes/shooter-v0", observe=["planes", "report"], numbers=["lives"])
    assert env.reset(seed=1)[0]["report"].tolist() == [3]


@pytest.mark.parametrize("players", ["human,computer", "human,human"])
def test_a_loss_at_pig_can_be_made_to_cost(players):
    options = {"players": players, "goal": 20}
    env = gymnasium.make("age_gym:age-planes/pig-v0", options=options, score_reward=0, outcome_reward=1).unwrapped
    env.reset(seed=1)
    terminated = False
    while not terminated:
        state = env.report()
        name = "roll" if state["current"] == 1 and state["turn_total"] < 10 else "hold"
        _, reward, terminated, _, info = env.step(env.action_names.index(name))
    assert (reward, info["outcome"]) == (-1, "loss")


@pytest.mark.parametrize("name", GAMES)
def test_planes_agree_with_a_plain_painting_through_undos_scenes_and_copies(name):
    env = gymnasium.make(f"age_gym:age-planes/{name}-v0").unwrapped
    env.reset(seed=1)
    env.action_space.seed(1)
    for step in range(80):
        if step in (30, 60):
            env = copy.deepcopy(env) if step == 30 else pickle.loads(pickle.dumps(env))
        planes, _, terminated, _, _ = env.step(env.action_space.sample())
        board, painted = env.playthrough.board, np.zeros_like(planes)
        left, top = board.camera
        for entity in board.entities:
            for x, y in entity.cells:
                if 0 <= x - left < planes.shape[2] and 0 <= y - top < planes.shape[1]:
                    painted[env.plane_names.index(entity.tag), y - top, x - left] = 1
        assert np.array_equal(planes, painted), step
        if terminated:
            env.reset()


@pytest.mark.parametrize("family", ["age", "age-planes"])
def test_none_stands_for_the_default_alone_and_in_a_vector(family):
    name = f"age_gym:{family}/tetris-v0"
    nothing = {"options": None, "mods": None, "frame_skip": None, "max_episode_steps": -1}
    if family == "age-planes":
        nothing["cell"] = None
    plain, alone, vector = gymnasium.make(name), gymnasium.make(name, **nothing), gymnasium.make_vec(name, 2, **nothing)
    for env in (plain, alone, vector):
        env.reset(seed=1, options={"mods": None})
    expected = plain.step(1)[0]
    assert np.array_equal(alone.step(1)[0], expected)
    assert np.array_equal(vector.step([1, 1])[0][0], expected)


@pytest.mark.parametrize("family", ["age", "age-planes"])
def test_our_ids_keep_the_first_edition_unless_another_is_asked_for(family):
    def edition(**arguments):
        env = gymnasium.make(f"age_gym:{family}/showcase-v0", **arguments)
        env.reset()
        return env.unwrapped.playthrough.board.edition

    assert (edition(), edition(edition=2)) == (1, 2)
    assert edition(edition=None) > 1
