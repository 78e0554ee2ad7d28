"""Enemies, their fire, and asteroids. Each target is at least two rows tall, as a tap moves the ship by two."""

from collections.abc import Sequence
from functools import cache

from age_core import Behaviour, Blueprint, Entity, Tick, art, char, movement, spawn_rule
from age_game_shooter.difficulty import Difficulty
from age_game_shooter.effects import SPARK, animation, explodes
from age_game_shooter.flight import Dive, Sway, quarry

RANK_TICKS = 16
"""The time between one rank of a formation and the next."""
_POINT_BLANK = 22


def bolt(flight: Behaviour) -> Blueprint:
    return Blueprint("bolt", char("*", colour="bright_white on red"), moves=[flight])


def fires(child: Blueprint, period: float, offset: tuple[int, int]) -> Behaviour:
    """Fire at intervals, but never from so near that the ship could not dodge, nor from behind it."""
    ticks = round(period)

    def is_due(me: Entity, tick: Tick) -> bool:
        if tick.number < me.data.setdefault("loaded_at", tick.number + ticks // 2):
            return False
        me.data["loaded_at"] = tick.number + ticks
        return any(me.x - ship.x > _POINT_BLANK for ship in quarry(me, tick))

    return spawn_rule("when", condition=is_due, child=child, offset=offset)


def _enemy(
    drawings: Sequence[str], colour: str, moves: Sequence[Behaviour], *spawns: Behaviour, health: int = 1
) -> Blueprint:
    forms = [art(drawing, colour=colour, colours={"oO0": "bright_white"}) for drawing in drawings]
    return Blueprint(
        "enemy", forms[0], moves=[*moves, animation(forms, 6)], spawns=[*spawns, explodes()], health=health
    )


def _asteroids(dy: float) -> tuple[Blueprint, Blueprint]:
    """A large one and a small one."""

    def small(dx: float, dy: float) -> Blueprint:
        shape = art("/#\\\n\\#/", colour="yellow")
        return Blueprint("asteroid", shape, moves=[movement("straight", dx=dx, dy=dy)], spawns=[explodes(-1)], health=2)

    large = Blueprint(
        "asteroid",
        art(" /###\\\n/#o###\\\n\\###o#/\n \\###/", colour="yellow", colours={"o": "orange"}),
        moves=[movement("straight", dx=-0.3, dy=dy)],
        spawns=[
            explodes(1),
            spawn_rule("on_destroy", child=small(-0.4, -0.08), offset=(1, 0)),
            spawn_rule("on_destroy", child=small(-0.35, 0.08), offset=(3, 2)),
        ],
        health=4,
    )
    return large, small(-0.5, dy)


@cache
def fleet(difficulty: Difficulty) -> dict[str, Blueprint]:
    """The blueprints that waves call for by name."""
    pace, rest = difficulty.pace, difficulty.rest

    def cruise(speed: float) -> Behaviour:
        return movement("straight", dx=-speed * pace)

    aimed = bolt(movement("aim", target="ship", speed=0.8 * pace, dx=-1))
    bomb = Blueprint(
        "bomb",
        art("(!)", colour="bright_white on red"),
        moves=[cruise(0.3), movement("gravity", speed=0.2 * pace)],
        spawns=[spawn_rule("on_destroy", child=SPARK, offset=(1, 0))],
    )
    weave = movement(Sway, speeds=(0.25, 0.125, -0.125, -0.25, -0.25, -0.125, 0.125, 0.25), every=8)
    level_fire = fires(bolt(cruise(1)), 70 * rest, (-1, 0))

    def drone(rank: int, *spawns: Behaviour) -> Blueprint:
        # Those in front wait for the last to enter, so that the wedge moves as one.
        march = movement(Sway, speeds=(-0.25, 0, 0.25, 0.25, 0, -0.25), every=12, wait=(2 - rank) * RANK_TICKS)
        return _enemy(("/oo\\\n\\/\\/", "/oo\\\n/\\/\\"), "green", [cruise(0.4), march], *spawns, health=2)

    sinking, sinking_pebble = _asteroids(0.05)
    rising, rising_pebble = _asteroids(-0.05)
    return {
        "dart": _enemy(("  /|\n<o=|=\n  \\|", "  /|\n<o=|-\n  \\|"), "bright_red", [cruise(0.7)]),
        "weaver": _enemy(("(o^o)\n/'|'\\", "(o^o)\n\\'|'/"), "bright_magenta", [cruise(0.45), weave], level_fire),
        "drone 0": drone(0, level_fire),
        "drone 1": drone(1),
        "drone 2": drone(2, level_fire),
        "diver": _enemy((" //\n<0<<\n \\\\", " /-\n<0<<\n \\-"), "orange", [movement(Dive, speed=1.1 * pace)]),
        "turret": _enemy(
            (" .--.\n=[OO]|\n '--'", " .--.\n-[oo]|\n '--'"),
            "bright_blue",
            [cruise(0.25)],
            fires(aimed, 45 * rest, (-1, 1)),
            health=4,
        ),
        "bomber": _enemy(
            ("<=[oOo]=>\n  \\_v_/", "<=[OoO]=>\n  \\_V_/"),
            "white",
            [cruise(0.4)],
            spawn_rule("every", ticks=round(28 * rest), child=bomb, offset=(3, 2)),
            health=3,
        ),
        "sinking rock": sinking,
        "rising rock": rising,
        "sinking pebble": sinking_pebble,
        "rising pebble": rising_pebble,
    }
