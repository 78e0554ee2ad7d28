"""What happens when two things meet, and what each is worth."""

from age_core import Board, Hit
from age_game_shooter.ship import POWER_UPS

POINTS = {"enemy": 50, "asteroid": 10, "bomb": 20, "cannon": 40, "boss": 50}
"""The targets, and their score for each shot that it takes to destroy them."""


class Absorb:
    """Take the second of the pair away, with no explosion."""

    blocks = False

    def __call__(self, hit: Hit) -> None:
        hit.board.remove(hit.second)


def add_rules(board: Board) -> None:
    board.collide("asteroid", "asteroid", "bounce")
    board.collide("hull", "shot", Absorb)
    for target in POINTS:
        board.collide("shot", target, "damage")
    # Whether these do harm depends on the shield and on the moment of safety, which only the game knows.
    for hazard in ("enemy", "asteroid", "bomb", "bolt"):
        board.collide("ship", hazard, "pass", emit="struck")
    for part in ("hull", "cannon", "boss"):
        board.collide("ship", part, "pass", emit="crashed")
    for power_up in POWER_UPS:
        board.collide("ship", power_up, Absorb, emit="collected")
