"""The ship, its gun and its power-ups."""

from age_core import Blueprint, Entity, Tick, art, label, movement, spawn_rule
from age_game_shooter.effects import FLASH, SPARK, animation
from age_game_shooter.flight import Climb

_NOSE = (6, 1)
_RELOAD, _RAPID_RELOAD = 6, 3
# Longer than any terminal's pause before auto-repeat, so that a held key is never taken for a second press.
_REPEAT_TICKS = 15


def _shot(mark: str, dy: float) -> Blueprint:
    return Blueprint(
        "shot",
        art(mark, colour="bright_yellow"),
        moves=[movement("straight", dx=2, dy=dy)],
        spawns=[spawn_rule("on_destroy", child=SPARK, offset=(1, 0))],
    )


SHOTS = (_shot("--", 0), _shot("-", -0.2), _shot("-", 0.2))


class Gun:
    """Fire from one press until the next. Any press gives a shot, and holding or hammering the key keeps it firing.

    The ship's data has `firing`, and the ticks at which `spread` and `rapid` run out.
    """

    uses_actions = ("fire",)

    def __init__(self) -> None:
        self._pressed_at = self._loaded_at = 0
        self._owed = False

    def spawn(self, me: Entity, tick: Tick) -> list[tuple[Blueprint, tuple[int, int]]]:
        data, now = me.data, tick.number
        if tick.action == "fire":
            data["firing"] = not data.get("firing") or now - self._pressed_at <= _REPEAT_TICKS
            self._pressed_at, self._owed = now, True
        if now < self._loaded_at or not (self._owed or data.get("firing")):
            return []
        self._owed = False
        self._loaded_at = now + (_RAPID_RELOAD if now < data.get("rapid", 0) else _RELOAD)
        return [(shot, _NOSE) for shot in (SHOTS if now < data.get("spread", 0) else SHOTS[:1])]


_FORMS = [
    art(f"  |\\\n{flame}[O=>\n  |/", colour="bright_cyan", colours={"O": "bright_white", "~": "orange", "-": "yellow"})
    for flame in ("~~", " -", "-~")
]
SHIP = Blueprint(
    "ship",
    _FORMS[0],
    # Each axis has a movement of its own, so that two keys, reported one after the other, give a diagonal.
    moves=[Climb, movement("steer", ticks=5, left=(-1, 0), right=(1, 0)), animation(_FORMS, 2)],
    spawns=[Gun],
    confined=True,
)
SHIELD = Blueprint("shield", art("     `.\n       )\n     .'", colour="bright_green"), height=FLASH)

POWER_UPS = {
    name: Blueprint(name, label(text, colour="black on bright_green"), moves=[movement("straight", dx=-0.4)])
    for name, text in (("spread", "[SPREAD]"), ("rapid", "[RAPID]"), ("recharge", "[SHIELD]"))
}
