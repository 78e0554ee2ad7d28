"""What each move looks like, beyond the panels."""

import age_fx as fx
from age_core import Effect
from age_game_pig.panels import Panels
from age_game_pig.rules import Move

_CONFETTI = ("bright_white", "bright_yellow", "bright_magenta", "bright_cyan")
_DIE = (1, 1, 23, 9)
_RATTLE, _JOLT = fx.shake(1, area=_DIE, seconds=0.15), fx.shake(2, area=_DIE, seconds=0.35)
_WIN = fx.burst((39, 7), count=120, radius=34, colours=_CONFETTI, fall=8, seconds=1.3)


def of_a_move(move: Move, outcome: str | None, panels: Panels) -> list[Effect]:
    """Points that are banked rise from the player's score, and those that are lost fall from it."""
    if outcome is not None:
        return [_WIN] if outcome == "win" else []
    if move.kind == "roll":
        return [_RATTLE]
    seen = [_JOLT] if move.kind == "bust" else []
    if move.points:
        sign, colour, rows = ("-", "bright_red", -2) if move.kind == "bust" else ("+", "bright_green", 2)
        seen.append(
            fx.rising_text(f"{sign}{move.points}", panels.place_for_points(move.seat), colour=colour, rows=rows)
        )
    return seen
