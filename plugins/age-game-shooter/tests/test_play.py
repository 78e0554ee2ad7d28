import subprocess
import sys
from random import Random

import pytest

from age_core import UsageError


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 5))])
def test_a_scripted_player_wins_on_easy_by_way_of_every_wave_and_both_phases(play, player, seed):
    game = play(seed, difficulty="easy")
    waves, phases = set(), set()
    while not game.board.outcome and game.board.ticks < 8000:
        game.step(player.choose(game.board))
        waves.add(game.game.state.wave)
        phases.add((bool(game.board.find("hull")), bool(game.board.find("boss"))))
    assert game.board.outcome == "win"
    assert waves == {1, 2, 3, 4, 5, 6}
    assert phases == {(False, False), (True, False), (False, True)}
    assert game.doubts() == []


def test_doing_nothing_loses_on_normal(play):
    game = play()
    game.run(".*6000")
    assert (game.board.outcome, game.game.state.lives) == ("loss", 0)


def test_enemies_come_soon(play):
    game = play()
    game.run(".*100")
    assert "<o=|" in str(game.frame())


def test_a_large_asteroid_splits_in_two(play):
    game = play(wave=2)
    game.run(".*60")
    large, other = game.board.find("asteroid")
    game.board.destroy(large)
    game.step()
    assert [each.shape.width for each in game.board.find("asteroid") if each is not other] == [3, 3]


def test_asteroids_bounce_off_each_other(play):
    game = play(wave=2)
    game.run(".*45")
    upper = min(game.board.find("asteroid"), key=lambda each: each.y)
    assert upper.velocity[1] > 0
    game.run(".*100")
    assert upper.velocity[1] < 0


def test_a_formation_keeps_its_shape(play):
    game = play(wave=5)
    game.run(".*95")
    drones = game.board.find("enemy")
    seen = set()
    for _ in range(60):
        game.step()
        seen.add(tuple(sorted(each.y for each in drones)))
    assert len(seen) > 3
    assert {tuple(row - rows[0] for row in rows) for rows in seen} == {(0, 2, 4, 6, 8)}


def test_a_later_wave_is_practice(play):
    games = [play().game, play(wave=3, difficulty="hard").game]
    assert [(each.mode, each.practice, each.state.wave) for each in games] == [("normal", False, 1), ("hard", True, 3)]
    with pytest.raises(UsageError, match="from 1 to 6"):
        play(wave=7)


def test_the_mission_is_not_imported_until_it_is_played():
    show = "import sys, age_game_shooter; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", show], text=True).split()
    ours = {name.removeprefix("age_game_shooter.") for name in loaded if name.startswith("age_game_shooter.")}
    assert ours == {"game", "timing"}


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in (0, *range(2, 20)))])
def test_random_play_never_fails_or_fills_the_board(play, seed):
    random = Random(seed)
    game = None
    for action in random.choices(["up", "down", "left", "right", "fire", None], k=20_000):
        if game is None or game.board.outcome:
            difficulty = random.choice(["easy", "normal", "hard"])
            game = play(seed, wave=random.randint(1, 6), difficulty=difficulty, players=1 + seed % 2)
        game.step({random.randint(1, 1 + seed % 2): action})
        assert len(game.board.entities) < 150
