"""Where each ghost aims in a chase. These read only the board, so a copy of the game can share them."""

from __future__ import annotations

from age_core import Board, Entity, Tick
from age_game_maze.layout import TILE, Point

_SHY_WITHIN = 8


def at_the_player(me: Entity, player: Entity, board: Board | Tick) -> Point:
    return _ahead(player, 0)


def four_ahead(me: Entity, player: Entity, board: Board | Tick) -> Point:
    return _ahead(player, 4)


def opposite_the_leader(me: Entity, player: Entity, board: Board | Tick) -> Point:
    """Twice the line from the first ghost to two tiles ahead of the player, so that the two close from both sides."""
    leader = next((each for each in board.find("ghost") + board.find("eyes") if each.data.get("leads")), me)
    x, y = _ahead(player, 2)
    return 2 * x - leader.x, 2 * y - leader.y


def until_near(me: Entity, player: Entity, board: Board | Tick) -> Point:
    across, down = (player.x - me.x) / TILE[0], (player.y - me.y) / TILE[1]
    corner: Point = me.data["corner"]
    return corner if across * across + down * down <= _SHY_WITHIN**2 else _ahead(player, 0)


def _ahead(player: Entity, tiles: int) -> Point:
    dx, dy = player.data.get("heading", (0, 0))
    return player.x + dx * tiles * TILE[0], player.y + dy * tiles * TILE[1]
