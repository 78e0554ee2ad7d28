import json
from random import Random

import pytest

from age_core import UsageError


def state(pig, *names):
    return [pig.game.report()[name] for name in names]


def screen(pig):
    return "\n".join(pig.frame().lines)


def test_a_one_wipes_only_the_turn_total(play):
    pig = play("roll hold hold roll roll")  # 4, banked; then 4 and 1
    assert state(pig, "scores", "turn_total", "current", "last_roll") == [[4, 0], 0, 1, 1]
    assert pig.game.score == 4


def test_holding_nothing_passes_the_turn_round_the_table(play):
    pig = play("hold hold", players="human,human,human")
    assert state(pig, "scores", "current", "last_roll") == [[0, 0, 0], 2, None]
    pig.run("hold")
    assert state(pig, "current") == [0]


@pytest.mark.parametrize(("score", "winner"), [(91, None), (92, 0), (93, 0)])
def test_banking_exactly_100_wins(play, score, winner):
    pig = play("roll roll")
    pig.game.state.player.score = score
    assert state(pig, "winner") == [None]
    pig.run("hold")
    assert state(pig, "winner") == [winner]
    assert pig.board.outcome == (None if winner is None else "win")


def test_an_idle_tick_on_a_persons_turn_changes_nothing(play):
    pig = play("roll")
    before = pig.game.report(), screen(pig)
    pig.run(".*5")
    assert pig.game.waiting
    assert (pig.game.report(), screen(pig)) == before


def test_an_action_on_a_computers_turn_is_an_idle_tick(play):
    pig = play("hold hold", players="computer,human")
    assert not pig.game.waiting
    assert state(pig, "scores", "turn_total") == [[0, 0], 8]


def test_losing_to_a_computer_is_a_loss(play):
    pig = play("hold .*3", players="human,optimal", goal=8)
    assert (pig.board.outcome, pig.board.winner) == ("loss", 2)
    assert pig.game.result() == ["Player 1: 0", "Optimal 2: 8 (winner)"]


@pytest.mark.parametrize("players", ["optimal,computer", *(",".join(["computer"] * n) for n in range(3, 7))])
def test_computers_play_to_the_end_and_only_the_die_draws_numbers(play, players):
    pig = play(".*2000", players=players, goal=40)
    scores, winner = state(pig, "scores", "winner")
    assert [score >= 40 for score in scores] == [seat == winner for seat in range(len(scores))]
    assert f"  Computer {len(scores)} |" in screen(pig).replace(">", " ")
    die = Random(0)
    for _ in range(pig.game.state.die.rolls):
        die.randint(1, 6)
    assert pig.board.random.getstate() == die.getstate()


def test_each_seat_is_a_player_who_acts_only_in_turn(play):
    pig = play("hold", players="human,human,computer")
    seats = [(each.name, each.is_computer) for each in pig.board.players]
    assert seats == [("Player 1", False), ("Player 2", False), ("Computer 3", True)]
    pig.step({1: "hold"})
    assert pig.board.turn == 2
    pig.step({2: "hold"})
    assert pig.board.turn == 3


def test_the_end_names_the_winner_and_the_recording_is_in_format_1(play, tmp_path):
    pig = play("hold ./roll roll hold", goal=8)
    assert (pig.board.outcome, pig.board.winner) == ("win", 2)
    pig.record(tmp_path / "pig.json")
    recording = json.loads((tmp_path / "pig.json").read_text())
    assert (recording["format"], recording["actions"]) == (1, "hold roll*2 hold")


def test_the_first_screen_gives_the_seed(play):
    assert "Seed 0. Use --seed random for a fresh game." in screen(play())


def test_the_same_number_twice_looks_like_two_rolls(play):
    first, second = (play(actions).board.find("die")[0].shape for actions in ("roll", "roll roll"))
    assert first != second
    assert [sum(cell[2] == "@" for cell in shape.cells) for shape in (first, second)] == [4, 4]


def test_the_turn_total_is_on_the_end_of_the_bar(play):
    assert f"> Player 1   |##++{'.' * 46}|    4 +4" in screen(play("roll hold hold roll"))


def test_hints_are_in_both_views(play):
    pig = play(hints=True)
    hint = "Hint: roll, for a 53.1% chance of winning (46.9% if you hold)."
    assert hint in screen(pig)
    assert hint in pig.game.prompt()
    assert "Hint: hold, for a 100.0%" in play("roll roll", hints=True, goal=8).game.prompt()


def test_play_goes_on_without_its_panels(play):
    pig = play()
    pig.board.move(pig.board.find("bars"), by=(1, -3))
    pig.board.remove(pig.board.find("die")[0])
    pig.run("roll roll hold")
    assert state(pig, "scores") == [[8, 0]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": "human"}, "two to six"),
        ({"players": ",".join(["human"] * 7)}, "two to six"),
        ({"players": "human,robot"}, "'robot'"),
        ({"players": "human,human,optimal"}, "optimal player needs a game of two"),
        ({"players": "human,optimal", "goal": 101}, "goal of 100 at most"),
        ({"players": "human,human,human", "hints": True}, "hints need a game of two"),
        ({"hints": True, "goal": 101}, "hints need a goal"),
        ({"goal": 0}, "goal must be"),
    ],
)
def test_options_that_cannot_serve_are_refused(play, options, message):
    with pytest.raises(UsageError, match=message):
        play(**options)
