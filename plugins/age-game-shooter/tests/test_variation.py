from collections import Counter
from random import Random

import pytest

from age_game_shooter.difficulty import DIFFICULTIES
from age_game_shooter.fleet import fleet
from age_game_shooter.ship import POWER_UPS
from age_game_shooter.sky import CLOUDS
from age_game_shooter.variation import varied
from age_game_shooter.waves import WAVES

KINDS = {**fleet(DIFFICULTIES["normal"]), **POWER_UPS, "big cloud": CLOUDS[0], "small cloud": CLOUDS[1]}


def census(entries):
    return Counter(each.kind.replace("sinking", "rising") for each in entries)


@pytest.mark.parametrize("wave", WAVES, ids=lambda wave: wave.title)
def test_seeds_differ_but_have_the_same_things_in_the_same_time_and_within_reach(wave):
    versions = {tuple(varied(wave, Random(seed), KINDS, 20)) for seed in range(40)}
    assert len(versions) > 30
    for entries in versions:
        assert census(entries) == census(wave.entries)
        assert entries[-1].second == pytest.approx(wave.entries[-1].second)
        assert all(0 <= row <= 20 - KINDS[kind].shape.height for _, kind, row in entries)
        assert all(row <= 2 for _, kind, row in entries if kind == "bomber")


def test_the_seed_decides_where_the_first_enemy_comes(play):
    games = [play(seed) for seed in range(8)]
    for game in games:
        game.run(".*65")
    assert len({game.board.find("enemy")[0].y for game in games}) == 2
