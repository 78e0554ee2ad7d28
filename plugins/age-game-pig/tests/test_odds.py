import pytest

from age_game_pig.odds import LARGEST_GOAL, odds, shipped_table
from age_game_pig.rules import Position
from age_game_pig.solver import solve
from age_game_pig.strategies import STRATEGIES


@pytest.fixture(scope="module")
def solved():
    return solve(LARGEST_GOAL)


def holds(score, rival, totals, kind="optimal"):
    return [total for total in totals if STRATEGIES[kind].holds(Position(100 - score, 100 - rival, total))]


def test_the_solver_finds_the_known_chances(solved):
    assert solved[99][99] == pytest.approx(0.5305927, abs=1e-7)  # Neller and Presser, 2004, give 0.5306
    assert solved[77][99] == pytest.approx(0.6940987, abs=1e-7)
    assert solved[1][1] == pytest.approx(6 / 7)  # whoever first avoids a 1 wins


def test_the_shipped_table_is_the_solvers(solved):
    for shipped, fresh in zip(shipped_table(), solved, strict=True):
        assert shipped == pytest.approx(fresh, abs=1e-10)


def test_working_back_through_a_turn_arrives_at_the_table(solved):
    for need in range(1, 101, 9):
        for rival in range(1, 101, 9):
            assert max(odds(Position(need, rival, 0))) == pytest.approx(solved[need - 1][rival - 1], abs=1e-9)


def test_the_perfect_policy_is_not_a_threshold():
    assert holds(0, 0, range(24)) == [21, 22, 23]
    assert holds(22, 0, range(21)) == [19, 20]
    assert holds(41, 49, range(29)) == [22, 23, 24, 25, 26, 28]
    assert holds(90, 99, range(13)) == [10, 11, 12]


def test_the_computer_holds_at_25_or_to_win():
    assert holds(0, 0, range(27), "computer") == [25, 26]
    assert holds(90, 0, range(12), "computer") == [10, 11]


def turn(kind, need, rival_need, rival_wins):
    """The mover's chance of winning without a 1 in this turn, and the chance of a 1."""
    reach, wins, busts = {0: 1.0}, 0.0, 0.0
    while reach:
        total = min(reach)
        chance = reach.pop(total)
        if STRATEGIES[kind].holds(Position(need, rival_need, total)):
            wins += chance * (1 if total >= need else 1 - rival_wins[rival_need, need - total])
        else:
            busts += chance / 6
            for face in range(2, 7):
                reach[total + face] = reach.get(total + face, 0) + chance / 6
    return wins, busts


def test_how_often_optimal_beats_the_computer():
    optimal, computer = {}, {}
    for a in range(1, 101):
        for b in range(1, 101):
            (win_a, bust_a), (win_b, bust_b) = turn("optimal", a, b, computer), turn("computer", b, a, optimal)
            optimal[a, b] = (win_a + bust_a * (1 - win_b - bust_b)) / (1 - bust_a * bust_b)
            computer[b, a] = win_b + bust_b * (1 - optimal[a, b])
    assert optimal[100, 100] == pytest.approx(0.551274, abs=1e-6)
    assert 1 - computer[100, 100] == pytest.approx(0.490865, abs=1e-6)
