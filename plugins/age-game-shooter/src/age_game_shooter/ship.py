"""The ship, its gun and its power-ups."""

from age_core import Behaviour, Blueprint, Entity, Tick, art, label, movement, spawn_rule
from age_game_shooter.effects import FLASH, SPARK, animation
from age_game_shooter.flight import Climb, Thrust

_NOSE = (6, 1)
_RELOAD, _RAPID_RELOAD = 6, 3
# Longer than any terminal's pause before auto-repeat, so that a held key is never taken for a second press.
_REPEAT_TICKS = 15


def _shots(colour: str) -> tuple[Blueprint, ...]:
    """The one that goes ahead, and the two that spread."""
    spark = spawn_rule("on_destroy", child=SPARK, offset=(1, 0))
    return tuple(
        Blueprint("shot", art(mark, colour=colour), moves=[movement("straight", dx=2, dy=dy)], spawns=[spark])
        for mark, dy in (("--", 0), ("-", -0.2), ("-", 0.2))
    )


SHOTS = _shots("bright_yellow")


class Gun:
    """Fire from one press until the next. Any press gives a shot, and holding or hammering the key keeps it firing.

    The ship's data has `firing`, and the ticks at which `spread` and `rapid` run out.
    """

    uses_actions = ("fire",)

    def __init__(self, shots: tuple[Blueprint, ...]) -> None:
        self._shots = shots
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
        return [(shot, _NOSE) for shot in (self._shots if now < data.get("spread", 0) else self._shots[:1])]


def _ship(cockpit: str, colour: str, shots: tuple[Blueprint, ...], flight: list[Behaviour]) -> Blueprint:
    inks = {cockpit: "bright_white", "~": "orange", "-": "yellow"}
    forms = [art(f"  |\\\n{flame}[{cockpit}=>\n  |/", colour=colour, colours=inks) for flame in ("~~", " -", "-~")]
    gun = spawn_rule(Gun, shots=shots)
    return Blueprint("ship", forms[0], moves=[*flight, animation(forms, 2)], spawns=[gun], confined=True)


# Each axis has a movement of its own, so that two keys, reported one after the other, give a diagonal.
_BY_REPEATS = [movement(Climb), movement("steer", ticks=5, left=(-1, 0), right=(1, 0))]
# A cell is twice as tall as it is wide, so these speeds look the same.
_BY_HOLDS = [
    movement(Thrust, back="up", forth="down", axis=(0, 1), every=2),
    movement(Thrust, back="left", forth="right", axis=(1, 0), every=1),
]
SHIP_OF_REVISION_1 = _ship("O", "bright_cyan", SHOTS, _BY_REPEATS)
SHIP = _ship("O", "bright_cyan", SHOTS, _BY_HOLDS)
# The numbers tell them apart where there is no colour.
SHIPS_FOR_TWO = (
    _ship("1", "bright_cyan", _shots("bright_cyan"), _BY_HOLDS),
    _ship("2", "bright_yellow", SHOTS, _BY_HOLDS),
)
SHIELD = Blueprint("shield", art("     `.\n       )\n     .'", colour="bright_green"), height=FLASH)

POWER_UPS = {
    name: Blueprint(name, label(text, colour="black on bright_green"), moves=[movement("straight", dx=-0.4)])
    for name, text in (("spread", "[SPREAD]"), ("rapid", "[RAPID]"), ("recharge", "[SHIELD]"))
}
