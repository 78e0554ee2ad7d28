"""Games with players, in PettingZoo's two forms."""

import copy
import json
import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test, state_test
from pettingzoo.test.state_test import test_state as check_state
from pettingzoo.utils import parallel_to_aec

from age_core import UsageError, run_command
from age_gym import aec_env, parallel_env

EXAMPLES = Path(__file__).parents[1] / "examples"
REAL_TIME = {
    "tetris": partial(parallel_env, "tetris", options={"mode": "versus"}, sticky_actions=0.2),
    "shooter": partial(parallel_env, "shooter", options={"players": 2}, observe=["planes", "report"], cell=(2, 1)),
    "pong": partial(parallel_env, EXAMPLES / "pong.py", max_episode_steps=40),
    "tron": partial(parallel_env, EXAMPLES / "tron.py", observe="characters"),
}
PIGS = {
    "two": partial(aec_env, "pig", options={"goal": 20}, observe="report"),
    "with a computer": partial(aec_env, "pig", options={"goal": 20, "players": "human,computer,human"}),
    "cut short": partial(aec_env, "pig", observe="report", max_episode_steps=7),
}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # advice on style


@pytest.mark.parametrize("name", REAL_TIME)
def test_the_parallel_form_passes_pettingzoos_tests(name):
    parallel_api_test(REAL_TIME[name](), num_cycles=60)
    parallel_seed_test(REAL_TIME[name], num_cycles=60)


@pytest.mark.parametrize("name", PIGS)
def test_the_turn_taking_form_passes_pettingzoos_tests(name):
    api_test(PIGS[name](), num_cycles=100)
    seed_test(PIGS[name], num_cycles=100)


def test_pettingzoo_can_turn_one_form_into_the_other():
    api_test(parallel_to_aec(REAL_TIME["pong"]()), num_cycles=60)


@pytest.mark.parametrize("name", [*REAL_TIME, *PIGS])
def test_every_render_mode_passes_pettingzoos_test(name):
    render_test(PIGS.get(name) or (lambda **arguments: parallel_to_aec(REAL_TIME[name](**arguments))))


def test_the_human_mode_prints_each_screen(capsys):
    watched, read = (REAL_TIME["pong"](render_mode=mode) for mode in ("human", "ansi"))
    screens = []
    for act in (lambda env: env.reset(seed=1), lambda env: env.step({"player_1": 1})):
        act(watched)
        act(read)
        screens.append(read.render() + "\n")
    assert capsys.readouterr().out == "".join(screens)


@pytest.mark.parametrize("name", [*REAL_TIME, *PIGS])
def test_the_state_passes_pettingzoos_tests(name):
    if name in PIGS:
        check_state(PIGS[name](), num_cycles=20)
    else:
        state_test(parallel_to_aec(REAL_TIME[name]()), REAL_TIME[name]())


def test_the_state_has_a_plane_for_each_player():
    env = REAL_TIME["tetris"]()
    with pytest.raises(ResetNeeded):
        env.state()
    seen, _ = env.reset(seed=1)
    mine = env.plane_names.index("(mine)")
    assert seen["player_2"][mine].any()
    assert np.array_equal(env.state(), [*seen["player_1"][:mine], seen["player_1"][mine], seen["player_2"][mine]])


@pytest.mark.parametrize("limit", [-1, None])
def test_there_can_be_no_time_limit(limit):
    env = aec_env("pig", observe="report", max_episode_steps=limit, mods=None, cell=None)
    env.reset(seed=1)
    for _ in range(27_001):
        env.step(0)
    assert not any(env.truncations.values())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: aec_env("pig", max_episode_steps=0), "or -1 for no limit"),
        (lambda: aec_env("pig", max_episode_steps=-2), "or -1 for no limit"),
        (lambda: aec_env(None), "game must be"),
        (lambda: aec_env("pig").reset(options="goal"), "options must be a dict"),
        (lambda: aec_env("pig", render_mode="window"), "'human', 'ansi', 'rgb_array'"),
    ],
)
def test_an_odd_argument_is_named(mistake, message):
    with pytest.raises(UsageError, match=message):
        mistake()


def test_each_agent_plays_its_own_well_and_the_winner_is_rewarded(tmp_path):
    env = parallel_env("tetris", options={"mode": "versus"})
    seen, _ = env.reset(seed=1)
    mine, theirs = env.plane_names.index("(mine)"), env.plane_names.index("(theirs)")
    assert seen["player_1"][mine, :, :39].any()
    assert not seen["player_1"][mine, :, 39:].any()
    assert np.array_equal(seen["player_1"][mine], seen["player_2"][theirs])
    while env.agents:
        _, rewards, terminations, _, infos = env.step({"player_1": env.action_names.index("drop")})
    assert rewards == {"player_1": -1, "player_2": 1}
    assert (all(terminations.values()), infos["player_2"]["outcome"]) == (True, "win")
    env.record(tmp_path / "episode.json")
    assert run_command(["replay", str(tmp_path / "episode.json"), "--verify"]) == 0
    with pytest.raises(ResetNeeded):
        env.step({})


def test_in_pig_the_turn_follows_the_game_and_only_the_winner_earns():
    env, earned = PIGS["two"](), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        earned[agent] = earned.get(agent, 0) + reward
        state = env.report()
        assert terminated or agent == f"player_{state['current'] + 1}"
        env.step(None if terminated else env.action_names.index("hold" if state["turn_total"] > 9 else "roll"))
    assert sorted(earned.values()) == [-1, 1]
    assert earned[f"player_{state['winner'] + 1}"] == 1


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(copied):
    env = REAL_TIME["tetris"]()
    env.reset(seed=2)
    env.step({"player_1": 4, "player_2": 1})
    twin = copied(env)
    for each in (env, twin):
        for action in range(8):
            each.step({"player_1": action, "player_2": 7 - action})
    assert json.dumps(twin.report()) == json.dumps(env.report())


def test_reset_takes_options_for_one_episode():
    env = PIGS["two"]()
    env.reset(options={"goal": 7})
    assert env.report()["goal"] == 7


def test_the_readmes_example_runs():
    page = (EXAMPLES.parent / "plugins/age-gym/README.md").read_text().partition("## Several agents")[2]
    exec(page.partition("```python")[2].partition("```")[0], names := {})
    assert names["pig"].report()["winner"] is not None


def test_mistakes_are_named():
    with pytest.raises(UsageError, match="use aec_env"):
        parallel_env("pig")
    with pytest.raises(UsageError, match="use parallel_env"):
        aec_env("tetris")
    env = REAL_TIME["pong"]()
    env.reset()
    with pytest.raises(UsageError, match="no agent 'left'"):
        env.step({"left": 0})
    with pytest.raises(UsageError, match="actions must be a dict"):
        env.step([0, 1])
    with pytest.raises(InvalidAction):
        env.step({"player_1": 99})


def test_without_the_extra_the_rest_works_and_these_say_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import age_gym; age_gym.aec_env('pig')"
    assert "pip install pettingzoo" in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.decode()


@pytest.mark.parametrize("observe", ["planes", "characters", "pixels"])
def test_an_agent_cannot_see_a_rivals_secret(observe):
    def seen(rivals_moves):
        env = aec_env(EXAMPLES / "battleship.py", observe=observe)
        env.reset(seed=1)
        for action in rivals_moves:
            env.step(env.action_names.index("left"))
            env.step(env.action_names.index(action))
        return env.observe("player_1"), env.observe("player_2"), env.state()

    here, there = seen(["left", "choose"]), seen(["down", "choose"])
    assert [np.array_equal(*pair) for pair in zip(here, there, strict=True)] == [True, False, True]


def test_a_report_that_may_tell_secrets_cannot_be_observed():
    with pytest.raises(UsageError, match="keeps secrets"):
        aec_env(EXAMPLES / "battleship.py", observe="report")
