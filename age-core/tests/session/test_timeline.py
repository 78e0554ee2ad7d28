"""The definition: the game at a tick is what its inputs give, played from the start. Every way back must agree."""

import functools
import importlib
import random
import sys

import pytest
from ways_to_keep_state import IN_A_MODULE, ON_THE_GAME, UNKNOWN, WAYS, write_game

from age_core import AgeError, Playthrough, Registry, Session


@pytest.fixture
def made(tmp_path):
    """Write a game, and give its path and a function that says what a plain run of some moves has seen."""

    def make(names):
        path = write_game(tmp_path, names)

        @functools.cache
        def plain(moves):
            sys.modules.pop("kit", None)
            run = Playthrough(path, registry=Registry())
            run.run(" ".join(moves))
            return run.game.seen

        return path, plain

    return make


def wander(path, chance, steps):
    """Move, undo and fork at random. Return what each branch has seen after each move, and the doubts."""
    branches, seen = [(Playthrough(path, registry=Registry()), [])], []
    for _ in range(steps):
        run, moves = chance.choice(branches)
        deed = chance.choices(["move", "undo", "fork"], [8, 2, len(branches) < 3])[0]
        if deed == "fork":
            branches.append((run.fork(), [*moves]))
        elif deed == "undo":
            run.step("undo")
            del moves[-1:]
        else:
            moves.append(chance.choice("abc"))
            run.step(moves[-1])
            seen.append(("".join(moves), run.game.seen))
    return seen, branches[0][0].doubts()


def assert_as_plain(seen, plain):
    assert seen == [(moves, plain(moves)) for moves, _ in seen]


def tour(run):
    """Undo across a checkpoint, in a game and in its fork. Return what they have seen, and the doubts."""
    run.run("a b c " * 6 + "a undo undo b")
    seen, other = [("abc" * 5 + "abb", run.game.seen)], run.fork()
    for branch, actions, moves in [
        (other, "a", "abba"),
        (run, "c", "abbc"),
        (other, "undo*4 c", "c"),
        (run, "b", "abbcb"),
    ]:
        branch.run(actions)
        seen.append(("abc" * 5 + moves, branch.game.seen))
    return seen, " ".join(run.doubts())


@pytest.mark.parametrize("way", WAYS)
def test_in_a_file_each_way_is_right_and_is_doubted_only_if_it_is_slow(made, way):
    path, plain = made([way])
    seen, doubts = tour(Playthrough(path, registry=Registry()))
    assert_as_plain(seen, plain)
    assert "not vouched for" not in doubts
    assert ("playing it again" in doubts) == (way in UNKNOWN)
    assert way not in ON_THE_GAME or not doubts


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """The game's class, as a program has it. Its modules cannot then be loaded afresh."""
    monkeypatch.syspath_prepend(tmp_path)
    sys.modules.pop("kit", None)
    yield lambda: importlib.import_module("made").Made
    for name in ("made", "kit"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("way", ON_THE_GAME | IN_A_MODULE)
@pytest.mark.parametrize("besides", [[], ["generator"]])
def test_what_is_known_is_right_in_an_imported_game(made, imported, way, besides):
    _, plain = made([way, *besides])
    assert_as_plain(tour(Playthrough(imported(), registry=Registry()))[0], plain)


@pytest.mark.parametrize("way", WAYS)
def test_a_game_that_cannot_be_played_again_is_right_or_says_that_it_may_not_be(made, imported, way):
    path, plain = made([way])
    path.write_text(
        path.read_text().replace("    def act(self", "    def __init__(self, level=0): pass\n    def act(self")
    )
    try:
        seen, doubts = tour(Playthrough(imported()(3), registry=Registry()))
    except AgeError as error:
        seen, doubts = [], str(error)
    assert ("constructor takes arguments" in doubts) == (way in UNKNOWN)
    if way not in UNKNOWN:
        assert_as_plain(seen, plain)


def some_ways(chance):
    kinds = chance.choice([ON_THE_GAME, ON_THE_GAME | IN_A_MODULE, WAYS])
    return chance.sample(sorted(kinds.keys() - {"long chain"}), chance.randrange(2, 7))


@pytest.mark.parametrize("seed", [*range(25), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(25, 400))])
def test_undo_and_forks_in_any_order(made, seed):
    chance = random.Random(seed)
    path, plain = made(some_ways(chance))
    seen, _ = wander(path, chance, 70)
    assert_as_plain(seen[::4], plain)


@pytest.mark.parametrize("seed", [*range(15), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(15, 200))])
def test_looking_back_and_going_on(made, driver, seed):
    chance = random.Random(seed)
    path, plain = made(some_ways(chance))
    if seed % 2:  # Without undo, a game keeps its checkpoints by its ticks.
        path.write_text(path.read_text().replace(", undoes=True", ""))
    player, moves, seen = driver(Session(path, seed=0, registry=Registry())), [], []
    for _ in range(4):
        for _ in range(chance.randrange(1, 25)):
            moves.append(chance.choice("abc"))
            player.type(moves[-1]).wait(1)
        seen.append(("".join(moves), player.session.playthrough.game.seen))
        back, last_key = chance.randrange(1, 12), chance.choice(["enter", "escape"])
        player.type("p", "r", *"," * back).wait(1).type(last_key, "enter").wait(1)
        del moves[max(0, len(moves) - back) if last_key == "enter" else len(moves) :]
    assert_as_plain(seen, plain)
