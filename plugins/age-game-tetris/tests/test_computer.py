"""The computer: how well it plays, and that it thinks a little at a time."""

from collections import Counter

import pytest

from age_game_tetris import computer
from age_game_tetris.computer import SKILLS, Computer


def left_alone(game, skill, pieces):
    """Let it play a lone game, by actions, until it has placed so many pieces."""
    course = game.game._mode
    player = Computer(course, SKILLS[skill], game.board.seed)
    while game.board.outcome is None and course.tally.pieces < pieces:
        game.step(player.act())
    return game


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 13))])
def test_at_its_best_it_survives_1000_pieces_alone(play, seed):
    game = left_alone(play(mode="endless", seed=seed), "hard", 1000)
    assert (game.board.outcome, game.state["pieces"]) == (None, 1000)


@pytest.mark.parametrize(("skill", "low", "high"), [("easy", 25, 35), ("medium", 40, 55), ("hard", 90, 125)])
def test_its_pieces_a_minute(play, skill, low, high):
    game = left_alone(play(mode="endless"), skill, 30)
    assert low < game.state["pieces"] / (game.board.ticks / 3600) < high


def test_it_beats_someone_who_does_nothing_by_sending_garbage(play):
    game = play(mode="versus", rival="computer", skill="hard")
    game.run(".*6000")
    assert (game.board.outcome, game.board.winner) == ("loss", 2)
    assert "#" in game.state["wells"][0]["field"][-1]


def test_the_same_seed_gives_the_same_mistakes(play):
    games = [play(mode="versus", rival="computer", skill="easy") for _ in range(2)]
    for game in games:
        game.run(".*1200")
    assert games[0].state == games[1].state
    assert games[0].state["wells"][1]["pieces"] > 5


def test_it_judges_only_a_few_places_in_any_tick(play, monkeypatch):
    game, judged, worth = play(mode="versus", rival="computer", skill="hard"), Counter(), computer.worth

    def counted(*arguments, **how):
        judged[game.board.ticks] += 1
        return worth(*arguments, **how)

    monkeypatch.setattr(computer, "worth", counted)
    game.run(".*300")
    assert max(judged.values()) <= 6 < len(judged)
