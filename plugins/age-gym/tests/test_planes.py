import copy
import pickle
import random
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env

from age_core import AgeError, Blueprint, Control, Game, UsageError, art, char, movement, rect
from age_gym import GameEnv, PlanesEnv


def rock():
    """Not a constant, which every game in this file would be taken to have declared."""
    return Blueprint("rock", rect(3, 2, "#"))


class Garden(Game):
    tick = 1 / 60
    controls = {
        "left": Control("left", holds=True),
        "right": Control("right", holds=True),
        "jump": Control("space", holds=True, once=True),
        "win": Control("w"),
        "lose": Control("l"),
    }

    def setup(self, board):
        self.state = {"score": 0, "lives": 3, "at": [0.5, None], "name": "Ann"}
        self.inputs = []
        board.set_screen(6, 2)
        board.add(Blueprint("hero", rect(2, 1, "@", colour="red"), moves=[movement("player", right=(1, 0))]), at=(0, 0))
        board.add(Blueprint("seed", char(".")), at=(5, 1))
        board.on_action("jump", lambda _: self.state.update(score=self.state["score"] + 5, lives=2))
        board.on_action("win", lambda _: board.win())
        board.on_action("lose", lambda _: board.lose())
        board.every(1, lambda: self.inputs.append((board.action, *sorted(board.input().held))))


class Churn(Game):
    """Everything that can happen to an entity does, at random."""

    border, size = "view", (90, 30)

    def setup(self, board):
        kinds = [rock(), Blueprint("bird", art("v v\n v"), height=1, moves=[movement("straight", dx=-1, dy=0.3)])]
        board.declare(*kinds)
        dice = board.random

        def place():
            return dice.randrange(-3, 30), dice.randrange(-3, 12)

        def churn():
            if len(board.entities) < 12:
                board.add(dice.choice(kinds), at=place())
                return
            one = dice.choice(board.entities)
            dice.choice(
                [
                    lambda: board.remove(one),
                    lambda: board.move(one, (1, -1)),
                    lambda: board.become(one, dice.choice(kinds)),
                    lambda: board.reshape(one, one.shape.overlaid(rect(dice.randint(1, 4), 1, "x"))),
                    lambda: setattr(board, "camera", place()),
                    lambda: None,
                ]
            )()

        board.every(1, churn)


class Prompt:
    def __init__(self, board, keys, closes_on=None):
        self.board, self.keys, self.closes_on = board, keys, closes_on
        self.waiting, self.heard = bool(keys), []

    def step(self, given):
        self.heard.append(given.action)
        if given.action == self.closes_on and (self.waiting or len(self.heard) == 5):
            self.board.close_dialog(self)

    def draw(self, screen):
        screen.text(0, 0, "Well?")

    def prompt(self):
        return "Well?"


def asking(keys, closes_on=None):
    class Asking(Garden):
        def setup(self, board):
            super().setup(board)
            self.prompt = Prompt(board, keys, closes_on)
            board.on_action("jump", lambda _: board.open_dialog(self.prompt))

    return Asking


def started(game=Garden, **arguments):
    env = PlanesEnv(game, **arguments)
    env.reset(seed=0)
    return env


def take(env, name):
    return env.step(env.action_names.index(name))


def drawn(planes):
    return ["/".join("".join(".#"[cell] for cell in row) for row in plane) for plane in planes]


@pytest.mark.parametrize("observe", ["planes", ["planes", "characters", "pixels", "report"]])
def test_gymnasiums_own_checks_pass(observe):
    check_env(gymnasium.make("age_gym:age-planes-v0", game=Garden, observe=observe, sticky_actions=0.3).unwrapped)


def test_each_tag_has_a_plane():
    env = started()
    assert env.plane_names == ("hero", "seed")
    assert drawn(take(env, "right")[0]) == [".##.../......", "....../.....#"]


def test_tags_can_be_grouped_and_the_window_cropped_and_coarsened():
    env = started(tags={"all": ["hero", "seed"], "seed": "seed"}, crop=(1, 0, 5, 2), cell=(2, 1))
    assert drawn(take(env, ".")[0]) == ["#../..#", ".../..#"]


@pytest.mark.parametrize(("crop", "cell"), [((0, 0, 78, 20), (1, 1)), ((2, 1, 15, 7), (1, 1)), ((2, 1, 15, 7), (2, 3))])
def test_planes_always_agree_with_the_board(crop, cell):
    env = started(Churn, crop=crop, cell=cell, frame_skip=1)
    board, seen = env.playthrough.board, 0
    for _ in range(300):
        planes = env.step(0)[0]
        expected = np.zeros_like(planes)
        for entity in board.entities:
            for x, y in np.array(entity.cells) - board.camera - crop[:2]:
                if 0 <= x < crop[2] and 0 <= y < crop[3]:
                    expected[env.plane_names.index(entity.tag), y // cell[1], x // cell[0]] = 1
        assert np.array_equal(planes, expected)
        seen += expected.any(axis=(1, 2))
    assert seen.min() > 50


class Shake:
    travels = False

    def step(self, entity, tick):
        return (-1 if entity.x else 1), 0


def test_planes_follow_an_animation_that_moves_its_entity():
    env = started(frame_skip=1, tags=["seed"])
    env.playthrough.board.add(Blueprint("seed", char("."), moves=[movement(Shake)]), at=(0, 1))
    rows = [drawn(take(env, ".")[0])[0][7:] for _ in range(3)]
    assert rows == [".#...#", "#....#", ".#...#"]


def test_planes_forget_the_scenery_of_a_board_that_is_cleared():
    env = started()
    env.playthrough.board.clear()
    env.playthrough.board.add(Blueprint("seed", char("."), height=2), at=(1, 0))
    assert drawn(take(env, ".")[0]) == ["....../......", ".#..../......"]


@pytest.mark.parametrize(("argument", "names"), [("tags", ["seed", "hero"]), ("actions", "."), ("numbers", ["lives"])])
def test_names_must_be_text_in_an_order_that_every_process_agrees_on(argument, names):
    make = partial(PlanesEnv, Garden, observe=["planes", "report"])
    make(**{argument: np.array([*names])})
    with pytest.raises(UsageError, match="a set has none"):
        make(**{argument: set(names)})
    for wrong in (3, [3], {"all": 3} if argument == "tags" else []):
        with pytest.raises(UsageError, match=f"{argument}.* must be a list of one or more"):
            make(**{argument: wrong})


def test_a_tag_that_was_not_declared_is_told_of_and_can_be_asked_for():
    env = started()
    env.playthrough.board.add(rock(), at=(3, 0))
    with pytest.warns(UserWarning, match="'rock' has no plane"):
        take(env, ".")
    with pytest.warns(UserWarning, match="empty until one comes"):
        env = started(tags=["rock"])
    env.playthrough.board.add(rock(), at=(3, 0))
    assert drawn(take(env, ".")[0]) == ["...###/...###"]


def test_characters_pixels_and_numbers_can_be_had_together():
    env = started(observe=["characters", "pixels", "report"], crop=(0, 0, 3, 1))
    observation = take(env, "jump")[0]
    assert observation["characters"].tobytes() == b"@@ "
    assert observation["pixels"].shape == (12, 18, 3)
    assert dict(zip(env.number_names, observation["report"], strict=True)) == {
        **{"score": 5, "lives": 2, "at.0": 0.5, "at.1": -1}
    }
    assert started(observe="report", numbers=["at", "lives"]).number_names == ("at.0", "at.1", "lives")


def test_keys_combine_unless_they_are_opposed_and_stay_held_through_a_step():
    env = started()
    assert env.action_names[:6] == (".", "left", "right", "jump", "win", "lose")
    assert not [name for name in env.action_names if "left" in name and "right" in name]
    take(env, "jump+right")
    assert env.playthrough.game.inputs == [("jump", "jump", "right"), *[(None, "jump", "right")] * 3]


def test_sticky_actions_repeat_the_last_as_often_as_asked():
    env = started(sticky_actions=0.25, frame_skip=1)
    for _ in range(400):
        take(env, "left" if env.playthrough.board.action != "left" else "right")
    actions = [each[0] for each in env.playthrough.game.inputs]
    assert 70 < sum(map(str.__eq__, actions, actions[1:])) < 130


@pytest.mark.parametrize(
    ("reward", "action", "expected"), [(0, "lose", 0), (9, "win", 9), (9, "lose", -9), ({"loss": -2}, "lose", -2)]
)
def test_the_outcome_is_rewarded_once(reward, action, expected):
    env = started(outcome_reward=reward, score_reward=0.2)
    assert take(env, "jump")[1:3] == (1, False)
    assert take(env, action)[1:3] == (expected, True)
    assert take(env, action)[1:3] == (0, True)


def test_there_is_a_time_limit():
    assert gymnasium.spec("age-planes-v0").max_episode_steps == 27_000
    env = gymnasium.make("age-planes-v0", game=Garden, max_episode_steps=2)
    env.reset()
    assert [env.step(0)[3] for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("keys", "closes_on", "heard"),
    [((), None, [None] * 5), (("enter", "escape"), "escape", ["escape"]), (("enter",), "enter", ["enter"])],
)
def test_a_dialog_is_over_by_the_end_of_the_step(keys, closes_on, heard):
    env = started(asking(keys, closes_on))
    take(env, "jump")
    assert (env.playthrough.board.dialog, env.playthrough.game.prompt.heard) == (None, heard)


def test_the_agent_can_be_asked_to_answer_dialogs():
    env = started(asking(("down", "enter"), "enter"), dialogs="ask")
    assert [take(env, name)[4]["dialog"] for name in ("jump", "ui.down", "ui.enter")] == ["Well?", "Well?", ""]
    assert env.playthrough.game.prompt.heard == ["down", "enter"]


def test_a_dialog_that_needs_text_says_so_and_can_be_given_some():
    game = asking(("text", "enter"), "line")
    with pytest.raises(AgeError, match="needs text at the dialog 'Well"):
        take(started(game), "jump")
    env = started(game, dialogs="ask", actions=["jump", 'ui.line="Ann"'])
    assert [env.step(action)[4]["dialog"] for action in (0, 1)] == ["Well?", ""]


@pytest.mark.parametrize(
    ("key", "needs", "action", "given"),
    [("click", "clicks", "do@3,1", ((3, 1), None)), ("text", "text", 'do="+"', (None, "+"))],
)
def test_a_game_that_needs_text_or_clicks_says_so_and_takes_a_list_of_them(key, needs, action, given):
    class Needy(Game):
        controls = {"do": Control(key)}

        def setup(self, board):
            board.declare(rock())

    with pytest.raises(UsageError, match=f"'do' needs {needs}"):
        PlanesEnv(Needy)
    env = started(Needy, actions=[action], frame_skip=1)
    env.step(0)
    assert (env.playthrough.board.input().at, env.playthrough.board.input().text) == given


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"observe": "plains"}, "observe must be"),
        ({"tags": "hero"}, "tags must be a list"),
        ({"tags": ["heros"]}, "not declared the tag 'heros'"),
        ({"numbers": ["lives"]}, "no effect unless"),
        ({"observe": "report", "numbers": ["name"]}, "no number 'name'"),
        ({"crop": (0, 0, 7, 2)}, "crop's width"),
        ({"cell": 2}, "cell must be"),
        ({"actions": ["fly"]}, "no action 'fly'"),
        ({"actions": ["ui.fly"]}, "ui.fly"),
        ({"actions": ["left@1,1"]}, "takes no cell"),
        ({"actions": ["left+win"]}, "'win' cannot be held"),
        ({"sticky_actions": 2}, "from 0 to 1"),
        ({"outcome_reward": {"lose": -1}}, "has 'lose'"),
        ({"frame_skip": 0}, "frame_skip"),
        ({"dialogs": True}, "dialogs must be"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(AgeError, match=cause):
        PlanesEnv(Garden, **arguments)


def test_a_step_needs_an_episode_and_a_real_action():
    with pytest.raises(ResetNeeded):
        PlanesEnv(Garden).step(0)
    with pytest.raises(InvalidAction):
        started().step(-1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("name", "arguments"), [("age-v0", {}), ("age-planes-v0", {"sticky_actions": 0.5})])
@pytest.mark.parametrize("game", [Garden, Churn])
def test_a_copy_in_mid_episode_goes_on_alike_and_apart(clone, name, arguments, game):
    def play(env, steps):
        dice = random.Random(steps)
        results = [env.step(dice.randrange(min(4, env.action_space.n))) for _ in range(steps)]
        return [(observation.tobytes(), *rest) for observation, *rest in results]

    env = gymnasium.make(name, game=game, render_mode="rgb_array", **arguments)
    env.reset(seed=3)
    play(env, 15)
    other = clone(env)
    assert play(other, 20) == play(env, 20)
    assert np.array_equal(other.reset()[0], env.reset()[0])


@pytest.mark.parametrize("kind", [GameEnv, PlanesEnv])
def test_the_screen_renders_in_colour(kind):
    env = kind(Garden, render_mode="rgb_array")
    env.reset()
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((7 * 12, 8 * 6, 3), np.uint8)
    assert {tuple(pixel) for row in picture[12:24, 6:12] for pixel in row} == {(0, 0, 0), (238, 68, 68)}
