"""`board.random` gives the values that the first release gave, whatever Python comes to do."""

import random
import sys
import zlib

import pytest

from age_core import Board, Registry


def draws(chance):
    for size in (1, 2, 7, 21, 22, 85, 86, 300):
        things = list(range(size))
        chance.shuffle(things)
        yield things, chance.choice(things), chance.randint(-size, size), chance.randrange(size)
        yield chance.randrange(size, -9, -3), chance.randrange(10**30 * size), chance.uniform(size, 3)
        yield [chance.sample(things, k) for k in (0, 1, 5, 6, 21, 22, 86) if k <= size]
        yield chance.sample("ab", 3, counts=[size + 1, 2]), chance.choices(things, k=3)
        yield chance.choices(things, range(1, size + 1), k=3), chance.choices("ab", cum_weights=[1, size + 1], k=3)


def generator(seed):
    return Board(seed=seed, registry=Registry()).random


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="a later Python is free to differ")
@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_the_pythons_of_the_first_release(seed):
    assert list(draws(generator(seed))) == list(draws(random.Random(seed)))


def test_its_values_are_fixed_and_owe_nothing_to_pythons_own_methods(monkeypatch):
    monkeypatch.setattr(type(generator(0)), "_randbelow", lambda *_: 0, raising=False)
    assert zlib.crc32(repr(list(draws(generator(7)))).encode()) == 3376182281


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda chance: chance.choice([]), IndexError),
        (lambda chance: chance.randint(3, 2), ValueError),
        (lambda chance: chance.sample("ab", 3), ValueError),
        (lambda chance: chance.choices("ab", [1]), ValueError),
    ],
)
def test_wrong_arguments_get_pythons_own_errors(call, error):
    with pytest.raises(error):
        call(generator(0))


def test_a_range_may_be_longer_than_a_machine_word():
    """In a browser, that is any range of 2**31 or more."""
    huge, plain = range(2**70), generator(1)
    assert generator(1).sample(huge, 3) == [plain.randrange(2**70) for _ in range(3)]
    assert generator(1).choice(huge) == generator(1).randrange(2**70)
    assert generator(1).choices(huge) == [int(generator(1).random() * 2**70)]
    assert generator(1).sample("ab", 2, counts=[1, 2**70]) == ["b", "b"]
