"""The example with secrets, and the manual's page on them."""

from pathlib import Path

from age_core import Input, Playthrough

ROOT = Path(__file__).parents[1]
GAME = ROOT / "examples" / "battleship.py"


def test_a_fleet_is_hidden_until_it_is_sunk():
    run = Playthrough(GAME, seed=3)
    run.run("ui.enter scatter/scatter")
    assert ["/==" in str(run.frame(player)) for player in (None, 1, 2)] == [False, True, True]
    fleet = [ship for ship in run.board.find("ship") if ship.player == 2]
    targets = [(x, y) for ship in fleet for x, y in sorted(ship.cells) if (x - 42) % 4 == (y - 3) % 2 == 0]
    for shot, target in enumerate(targets):
        run.step({1: Input("choose", at=target)})
        run.step({2: Input("choose", at=(4 + shot % 8 * 4, 3 + shot // 8 * 2))})
        assert fleet[0].seen_by == (2 if shot < 3 else None)
    assert (len(targets), run.board.winner) == (12, 1)
