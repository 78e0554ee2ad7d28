from dataclasses import dataclass

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env

from age_core import AgeError, Blueprint, Control, Game, Playthrough, char, movement
from age_gym import GameEnv, episode


@dataclass
class Course:
    goal: int = 50
    bonus: int = 0


class Walk(Game):
    """A point for each step right, and ten for each shout."""

    controls = {"right": Control("d", repeats=True), "shout": Control("s"), "resign": Control("r")}
    options = Course()

    def setup(self, board):
        self.state = {"score": self.options.bonus, "luck": board.random.random()}
        walker = board.add(Blueprint("walker", char("@"), moves=[movement("player", right=(1, 0))]), at=(0, 0))
        board.add(Blueprint("corner", char("#")), at=(77, 19))
        board.add(Blueprint("star", char("*")), at=(board.random.randrange(78), board.random.randrange(1, 19)))
        board.on_action("resign", lambda _: board.lose())

        def count():
            self.state["score"] += {"right": 1, "shout": 10}.get(board.action, 0)
            if walker.x >= self.options.goal:
                board.win()

        board.every(1, count)


@dataclass
class Table:
    thinks: int = 3
    opens: bool = False
    passing: bool = False


class Turns(Game):
    """After each move the computer takes some ticks, and each costs a point."""

    tick = None
    controls = {"move": Control("m", repeats=True)}
    options = Table()

    def setup(self, board):
        self.state = state = {"score": 0, "owed": self.options.thinks * self.options.opens}
        if self.options.passing:
            self.controls = {**self.controls, "pass": Control("x")}

        def play():
            if state["owed"]:
                state.update(score=state["score"] - 1, owed=state["owed"] - 1)
            elif board.action:
                state.update(score=state["score"] + 10, owed=self.options.thinks)

        board.every(1, play)

    @property
    def waiting(self):
        return not self.state["owed"]


def started(game, **arguments):
    env = GameEnv(game, **arguments)
    env.reset(seed=0)
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [Walk, Turns])
def test_gymnasium_finds_no_fault(game):
    check_env(gymnasium.make("age_gym:age-v0", game=game).unwrapped)


def test_the_observation_is_the_play_area_of_the_rendered_screen():
    env = started(Walk, render_mode="ansi")
    observation = env.step(env.action_names.index("right"))[0]
    lines = env.render().split("\n")
    assert (len(lines), env.action_names) == (25, (".", "right", "shout", "resign"))
    assert [row.tobytes().decode() for row in observation] == [line[1:-1] for line in lines[1:21]]
    assert (observation[0, 1], observation[19, 77]) == (ord("@"), ord("#"))


def test_what_is_handed_out_is_the_callers_own():
    env = started(Walk)
    env.step(0)[0][:] = 0
    env.report()["score"] = 99
    observation, reward, *_ = env.step(0)
    assert (observation[0, 0], reward) == (ord("@"), 0)


def test_a_seed_is_the_engines_and_decides_the_unseeded_games_after_it():
    def lucks(env):
        for seed in (5, None, None):
            env.reset(seed=seed)
            yield env.report()["luck"]

    first = list(lucks(GameEnv(Walk)))
    assert first[0] == Playthrough(Walk, seed=5).game.state["luck"]
    assert len(set(first)) == 3
    assert list(lucks(GameEnv(Walk))) == first


def test_skipped_frames_add_up_and_only_a_repeating_control_repeats():
    env = started(Walk, frame_skip=4, options={"goal": 6, "bonus": 100})
    assert env.step(1)[1:] == (4, False, False, {"score": 104, "tick": 4})
    assert env.step(2)[1] == 10
    assert env.step(1)[1:] == (2, True, False, {"score": 116, "tick": 10, "outcome": "win"})
    assert env.step(1)[1:3] == (0, True)


def test_a_loss_terminates():
    assert started(Walk).step(3)[2:] == (True, False, {"score": 0, "tick": 1, "outcome": "loss"})


def test_options_and_mods_of_a_reset_last_one_episode():
    env = GameEnv(Walk, options={"goal": 9, "bonus": 1}, mods=["move walker=straight:dx=2,dy=0"])
    env.reset(options={"bonus": 7, "mods": ["move walker=straight:dx=3,dy=0"]})
    assert (env.playthrough.game.options, env.step(0)[0][0, 3]) == (Course(9, 7), ord("@"))
    env.reset()
    assert (env.playthrough.game.options, env.step(0)[0][0, 2]) == (Course(9, 1), ord("@"))


def test_the_computers_turns_run_inside_reset_and_step():
    env = GameEnv(Turns, options={"opens": True}, frame_skip=4)
    assert env.reset()[1] == {"score": -3, "tick": 3}
    assert env.step(1)[1:] == (4, False, False, {"score": 4, "tick": 7})
    assert env.step(1)[1] == 7


def test_a_computer_that_never_hands_back_truncates():
    assert started(Turns, options={"thinks": 10**9}).step(1)[2:] == (False, True, {"score": -9990, "tick": 10_001})


@pytest.mark.parametrize("game", [Walk, Turns])
def test_the_last_tick_truncates(game, monkeypatch):
    monkeypatch.setattr(episode, "LAST_TICK", 6)
    env = started(game, frame_skip=4)
    steps = [env.step(1) for _ in range(3)]
    assert [(truncated, info["tick"]) for *_, truncated, info in steps] == [(False, 4), (True, 6), (True, 6)]


@pytest.mark.parametrize("action", [-1, 4, 1.0, "right", None, np.array([1, 2])])
def test_a_wrong_action_is_refused(action):
    with pytest.raises(InvalidAction, match=r"1 \(right\)"):
        started(Walk).step(action)


@pytest.mark.parametrize("action", [np.int64(1), np.array(1)])
def test_numpy_actions_are_taken(action):
    assert started(Walk).step(action)[1] == 1


@pytest.mark.parametrize("call", [("step", 0), ("render",), ("report",), ("record", "never.age")])
def test_nothing_works_before_a_reset(call):
    with pytest.raises(ResetNeeded):
        getattr(GameEnv(Walk, render_mode="ansi"), call[0])(*call[1:])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"frame_skip": 0}, "frame_skip"),
        ({"frame_skip": 1.5}, "frame_skip"),
        ({"render_mode": "human"}, "'ansi'"),
        ({"mods": 3}, "mods must be a list"),
        ({"mods": [None]}, "mods must be a list"),
        ({"mods": {"move a=b"}}, "a set has none"),
        ({"options": "fast"}, "options must be a dict"),
        ({"options": {1: 2}}, "options must be a dict"),
        ({"edition": 99}, "edition 99"),
        ({"options": {"gaol": 1}}, "goal"),
        ({"mods": "move walker=straight"}, "a list"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(arguments, cause):
    with pytest.raises(AgeError, match=cause):
        GameEnv(Walk, **arguments)


def test_a_reset_cannot_change_the_action_space():
    env = started(Turns)
    with pytest.raises(AgeError, match="action space"):
        env.reset(options={"passing": True})
    with pytest.raises(ResetNeeded):
        env.step(0)
