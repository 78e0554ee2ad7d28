"""The one who eats."""

from __future__ import annotations

from age_core import Blueprint, Entity, Tick, label, movement
from age_game_maze.layout import TILE, Point
from age_game_maze.levels import Level

YELLOW = "#ffd83d"
SKIN = f"#201800 on {YELLOW}"
FACE = label("'<", colour=SKIN)

_JAWS = {(1, 0): ("'<", "'-"), (-1, 0): (">'", "-'"), (0, -1): ("\\/", "||"), (0, 1): ("/\\", "||")}
_FORMS = {way: [label(each, colour=SKIN) for each in jaws] for way, jaws in _JAWS.items()}


class Chew:
    """Face the way ahead, and shut the mouth on every third tile."""

    travels = False

    def step(self, me: Entity, tick: Tick) -> Point:
        if forms := _FORMS.get(me.data.get("heading", (0, 0))):
            form = forms[(me.x // TILE[0] + me.y) % 3 == 0]
            if form is not me.shape:
                tick.reshape(me, form)
        return 0, 0


def player(level: Level) -> Blueprint:
    run = movement("corridor", speed=level.player_speed, tile=TILE, through="mouth")
    return Blueprint("player", FACE, moves=[run, Chew], layer=2)
