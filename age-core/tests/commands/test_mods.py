"""--move, --collide and --spawn, on a game that never heard of the plugin."""

import pytest

TRICKS = """
class Drift:
    def __init__(self, dx: float = 0, dy: int = 0, towards: str = "rock", via=(0, 0)):
        self.wish, self.uses_tags = (dx + via[0], dy + via[1]), [towards]

    def step(self, me, tick):
        return self.wish


class Wall:
    blocks = True

    def __call__(self, hit): ...


class Ghost(Wall):
    blocks = False


class Bud:
    def __init__(self, child, ticks: int, offset=(0, 0)):
        self.children, self.ticks = [(child, offset)], ticks

    def spawn(self, me, tick):
        return self.children if tick.number % self.ticks == 0 else []


class Faulty:
    def __init__(self, fault: str):
        self.fault = fault

    def step(self, me, tick):
        return (0, 0) if tick.number < 3 else {"none": None, "nan": (float("nan"), 0)}[self.fault]


@hookimpl
def age_movements():
    return {"drift": Drift, "faulty": Faulty}

@hookimpl
def age_responses():
    return {"wall": Wall, "ghost": Ghost}

@hookimpl
def age_spawn_rules():
    return {"bud": Bud}
"""

GAME = """
class Fall:
    def step(self, me, tick):
        return (0, 1)


class Blink:
    travels = False

    def step(self, me, tick):
        tick.reshape(me, char("xo"[tick.number % 2]))
        return (0, 0)


class Solid:
    blocks = True

    def __call__(self, hit): ...


BALL = Blueprint("ball", char("x"), moves=[Fall, Blink])
ROCK = Blueprint("rock", char("#"))


class Drop(Game):
    def setup(self, board):
        board.clear()
        self.state = {"bumps": 0}
        board.add(BALL, at=(5, 0))
        board.add(ROCK, at=(5, 2))
        board.after(2, lambda: board.add(BALL, at=(20, 10)))
        board.collide("ball", "rock", Solid, emit="bump")
        board.on("bump", lambda event: self.state.update(bumps=self.state["bumps"] + 1))
"""


@pytest.fixture
def run(age):
    age.install("age-tricks", TRICKS)
    game = age.write("drop.py", GAME)
    return lambda *words: age("run", game, "--ticks", "5", "--json", *words)


def places(result, tag):
    return [(each["x"], each["y"]) for each in result.json["entities"] if each["tag"] == tag]


def test_move_replaces_travel_now_and_later_and_keeps_the_animation(run):
    result = run("--move", "ball=drift:dx=2")
    assert places(result, "ball") == [(15, 0), (26, 10)]
    assert result.json["frame"][1][16] == "o"


@pytest.mark.parametrize(
    ("mods", "place"),
    [
        (["rock=drift:dx=1", "rock=drift:dy=2"], (10, 12)),
        (["rock=age-tricks:drift:dx=2/5,dy=1"], (7, 7)),
        (["rock = drift: via=(1, 2), towards=ball"], (10, 12)),
    ],
)
def test_arguments_are_read_and_repeated_moves_add_up(run, mods, place):
    assert places(run(*(word for mod in mods for word in ("--move", mod))), "rock") == [place]


def test_collide_replaces_the_responses_either_way_round_and_keeps_the_event(run):
    assert places(run(), "ball")[0] == (5, 1)
    result = run("--collide", "rock,ball=ghost")
    assert places(result, "ball")[0] == (5, 5)
    assert result.json["state"] == {"bumps": 1}


def test_spawn_makes_copies_that_do_not_spawn(run):
    assert places(run("--spawn", "rock=bud:ticks=2,offset=(3,0)"), "rock") == [(5, 2), (8, 2), (8, 2)]


def test_a_copy_that_its_parent_would_block_appears_beside_it(run):
    assert places(run("--spawn", "rock=bud:ticks=4", "--collide", "rock,rock=wall"), "rock") == [(5, 2), (5, 3)]


@pytest.mark.parametrize(
    ("flag", "mod", "said"),
    [
        ("--move", "bal=drift", "Did you mean 'ball'? On offer: ball, rock."),
        ("--move", "ball=drif", "Did you mean 'drift'?"),
        ("--move", "ball=drift:dz=1", "On offer: dx, dy, towards, via."),
        ("--move", "ball=drift:dy=0.5", "dy must be a whole number"),
        ("--move", "ball=drift:dx=nan", "dx must be a number"),
        ("--move", "ball=drift:towards=moon", "unknown tag 'moon'"),
        ("--move", "ball=drift:3", "drift:ARGUMENT=VALUE"),
        ("--move", "border=drift", "not an entity"),
        ("--move", "ball", "TAG=NAME"),
        ("--collide", "ball=wall", "TAG,TAG=NAME"),
        ("--collide", "ball,border.tpo=wall", "Did you mean 'border.top'?"),
        ("--spawn", "ball=bud", "needs the argument 'ticks'"),
        ("--spawn", "ball=bud:ticks=1,child=rock", "a copy of the spawner"),
    ],
)
def test_a_wrong_mod_is_refused_with_what_is_on_offer(run, flag, mod, said):
    run(flag, mod).assert_refused(2, said)


@pytest.mark.parametrize(("fault", "said"), [("raises", "KeyError"), ("none", "returned None"), ("nan", "(nan, 0)")])
def test_a_movement_that_fails_is_named_with_its_line_and_tick(run, fault, said):
    run("--move", f"ball=faulty:fault={fault}").assert_refused(1, said, "age-tricks", "age_tricks.py line 3", "tick 3")
