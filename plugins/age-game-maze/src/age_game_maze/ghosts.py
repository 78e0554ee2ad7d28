"""The four ghosts, and the blueprint of each in each mode."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from age_core import Blueprint, Entity, Shape, Tick, label, movement
from age_game_maze import targets
from age_game_maze.layout import DOORSTEP, TILE, Point, place
from age_game_maze.levels import Level

Mode = Literal["scatter", "chase", "frightened", "eaten"]

FRIGHTENED = label("~~", colour="bright_white on #2f6bff")
RECOVERING = label("~~", colour="#d01030 on #ffffff")
EYES = Blueprint(
    "eyes", label("oo", colour="bright_white"), moves=[movement("chase", target="home", speed=0.5, tile=TILE)], layer=1
)
_SHARE_OF_SPEED_FRIGHTENED, _SHARE_OF_SPEED_IN_THE_TUNNEL = 0.65, 0.5


@dataclass(frozen=True)
class Character:
    name: str
    habit: str
    colour: str
    start: Point
    corner: Point
    aim: Callable[[Entity, Entity, Tick], Point]

    @property
    def face(self) -> Shape:
        return label("ÒÓ", colour=f"#14060a on {self.colour}")


CHARACTERS = (
    Character("Hound", "comes straight for you", "#ff4d4d", DOORSTEP, place(27, -2), targets.at_the_player),
    Character("Snare", "heads you off", "#ff8fe0", place(14, 9), place(1, -2), targets.four_ahead),
    Character("Pincer", "closes the trap", "#4fe8b0", place(12, 9), place(28, 20), targets.opposite_the_leader),
    Character("Mope", "loses heart up close", "#ff9a3d", place(16, 9), place(0, 20), targets.until_near),
)


def blueprint(character: Character, mode: Mode, level: Level) -> Blueprint:
    if mode == "eaten":
        return EYES
    is_frightened = mode == "frightened"
    prowl = movement(
        "prowl",
        target=partial(target, character, mode),
        speed=partial(_speed, level.ghost_speed, _SHARE_OF_SPEED_FRIGHTENED if is_frightened else 1),
        tile=TILE,
        through="mouth",
    )
    data = {"corner": character.corner, "leads": character is CHARACTERS[0]}
    return Blueprint("ghost", FRIGHTENED if is_frightened else character.face, moves=[prowl], layer=3, data=data)


def target(character: Character, mode: Mode, me: Entity, tick: Tick) -> Point | None:
    if any(each.tag == "pen" for each in tick.at(me.x, me.y)):
        return DOORSTEP
    if mode == "frightened":
        return None
    players = tick.find("player")
    return character.aim(me, players[0], tick) if mode == "chase" and players else character.corner


def _speed(full: float, share: float, me: Entity, tick: Tick) -> float:
    if me.data.get("rest"):
        return 0
    is_in_the_tunnel = any(each.tag == "tunnel" for each in tick.at(me.x, me.y))
    return full * (_SHARE_OF_SPEED_IN_THE_TUNNEL if is_in_the_tunnel else share)
