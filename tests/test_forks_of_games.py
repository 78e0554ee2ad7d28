"""Every installed game and every example: a fork and its original go their own ways, and each matches a fresh run."""

import pickle
from pathlib import Path
from random import Random

import pytest

from age_core import Playthrough, Registry
from age_devkit.random_inputs import RandomInputs

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.py"))
GAMES = [
    *(offer.qualified_name for offer in Registry.discover().offers("game")),
    *(pytest.param(path, id=path.name) for path in EXAMPLES if "(Game):" in path.read_text()),
]
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in (0, *range(2, 12)))]


class Branch:
    """A game, with all that it has been given and has shown."""

    def __init__(self, run, seed, past=()):
        self.run, self.past = run, list(past)
        self.inputs = RandomInputs(run, Random(seed), defaults=0 if past else 3)

    def step(self):
        given = self.inputs.for_next_tick()
        self.run.step(given)
        self.past.append((given, seen(self.run)))


def seen(run):
    return run.frame(), run.game.score, run.board.outcome, [(each.tag, each.x, each.y) for each in run.board.entities]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_each_branch_matches_a_fresh_run(game, seed):
    branches = [Branch(Playthrough(game, seed=seed), seed)]
    # Every step of the dungeon casts its sight afresh, so there only the soak goes the whole way.
    for tick in range(30 if str(game).endswith("dungeon.py") and seed < 2 else 150):
        if tick in (0, 6, 70):  # at a title menu, if there is one; before a short game ends; and in the thick of it
            parent = branches[seed % len(branches)]
            branches.append(Branch(parent.run.fork(), f"{seed} {tick}", parent.past))
        for branch in branches:
            branch.step()
    assert len({repr([given for given, _ in branch.past]) for branch in branches}) > 1
    for branch in branches:
        assert [doubt for doubt in branch.run.doubts() if "copied" in doubt] == []
        fresh = Playthrough(game, seed=seed)
        for given, expected in branch.past:
            fresh.step(given)
            assert seen(fresh) == expected
    assert seen(pickle.loads(pickle.dumps(branch.run))) == seen(fresh)
