"""Solve two-player Pig. `python -m age_game_pig.solver` prints the table that is shipped as `chances.txt`."""

from age_game_pig.odds import LARGEST_GOAL, Table

_TOLERANCE = 1e-13


def solve(goal: int) -> Table:
    """The chance of winning at the start of a turn, for each pair of needs up to `goal`.

    Banking only lowers a need, so each pair rests on smaller pairs, and on its own mirror image: a 1 hands the same
    scores to the rival. A pair and its mirror are therefore solved together, by Newton's method.
    """
    table = [[0.0] * goal for _ in range(goal)]
    for need in range(1, goal + 1):
        mine = 1.0
        for rival_need in range(1, need + 1):
            while True:  # the last pair's answer is the first guess
                theirs, their_risk = _best_turn(rival_need, table[need - 1], bust=1 - mine)
                better, my_risk = _best_turn(need, table[rival_need - 1], bust=1 - theirs)
                if abs(better - mine) < _TOLERANCE:
                    break
                mine += (better - mine) / (1 - my_risk * their_risk)
            table[need - 1][rival_need - 1], table[rival_need - 1][need - 1] = mine, theirs
    return table


def _best_turn(need: int, rival: list[float], bust: float) -> tuple[float, float]:
    """The chance of winning by the best play of a turn, and the risk that this play ends in a 1.

    `bust` is the chance of winning after a 1, so the risk is also the slope of the answer against `bust`.
    """
    chance, risk = [1.0] * (need + 6), [0.0] * (need + 6)
    for total in reversed(range(need)):
        roll = (bust + sum(chance[total + 2 : total + 7])) / 6
        hold = 1 - rival[need - total - 1] if total else 0.0  # to hold nothing is no better than a 1
        if hold > roll:
            chance[total] = hold
        else:
            chance[total], risk[total] = roll, (1 + sum(risk[total + 2 : total + 7])) / 6
    return chance[0], risk[0]


if __name__ == "__main__":
    print("# Made by `python -m age_game_pig.solver`. Row: points that the mover needs. Column: the rival's need.")
    for row in solve(LARGEST_GOAL):
        print(*(f"{chance:.10f}" for chance in row))
