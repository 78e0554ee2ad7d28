"""A level on the board. The engine does the walking and pushing."""

from __future__ import annotations

from functools import lru_cache

from age_core import Blueprint, Board, Entity, art
from age_game_sokoban.levels import Level
from age_game_sokoban.tiles import DIRECTIONS, FLOOR, LARGE, SMALL

_BARE = str.maketrans("@$+*", "  ..")
_SIGNS = {("player", False): "@", ("player", True): "+", ("box", False): "$", ("box", True): "*"}


class Warehouse:
    def __init__(self, board: Board, level: Level) -> None:
        self._board = board
        columns, rows = level.size
        self._level = level
        screen = board.screen_size
        fits = columns * LARGE.cell[0] <= screen[0] and rows * LARGE.cell[1] <= screen[1]
        self._tiles = tiles = LARGE if fits else SMALL
        width, height = columns * tiles.cell[0], rows * tiles.cell[1]
        board.clear(size=(max(width, screen[0]), max(height, screen[1])))
        self._corner = (board.size[0] - width) // 2, (board.size[1] - height) // 2
        board.set_panels({"level": (*self._corner, width, height)} if board.size == screen else {})

        board.collide("player", "box", "push")
        board.collide("player", "wall", "block")
        board.collide("box", "wall", "block")
        board.collide("box", "box", "block")
        self._lay_floor(level)
        board.add_level(level.rows, tiles.legend, self._corner, cell=tiles.cell)
        (self.player,) = board.find("player")
        board.follow(self.player)

    def _lay_floor(self, level: Level) -> None:
        (width, height), (left, top) = self._tiles.cell, self._corner
        floor, gaps = _floor_of(level, self._tiles.cell)
        self._board.add(floor, (left, top))
        # Where a level's walls have a gap, its edge stops the player.
        for x, y in gaps:
            place = left + x * width, top + y * height
            if self._board.fits(self._tiles.edge, place):
                self._board.add(self._tiles.edge, place)

    def box_ahead(self, action: str) -> Entity | None:
        (dx, dy), (width, height) = DIRECTIONS[action], self._tiles.cell
        ahead = self._board.at(self.player.x + dx * width, self.player.y + dy * height)
        return next((each for each in ahead if each.tag == "box"), None)

    def repaint(self, box: Entity) -> None:
        self._board.become(box, self._tiles.stored_box if self.is_on_a_goal(box) else self._tiles.box)

    def stand_still(self) -> None:
        """The player takes no more steps."""
        self._board.become(self.player, Blueprint("player", self.player.shape))

    def stored(self) -> int:
        """How many boxes are on goals."""
        return sum(map(self.is_on_a_goal, self._board.find("box")))

    def is_on_a_goal(self, entity: Entity) -> bool:
        return any(each.tag == "goal" for each in self._board.at(entity.x, entity.y))

    def picture(self) -> list[str]:
        """The level as it stands, in the signs of a pack."""
        (columns, rows), (width, height), (left, top) = self._level.size, self._tiles.cell, self._corner
        signs = [list(row.translate(_BARE).ljust(columns)) for row in self._level.rows]
        for entity in [*self._board.find("box"), *self._board.find("player")]:
            x, y = (entity.x - left) // width, (entity.y - top) // height
            if 0 <= x < columns and 0 <= y < rows:  # a mod can take it anywhere
                signs[y][x] = _SIGNS[entity.tag, self.is_on_a_goal(entity)]
        return ["".join(row).rstrip() for row in signs]


@lru_cache(maxsize=4)  # A restart needs it again, and so may each undo that comes soon after one.
def _floor_of(level: Level, cell: tuple[int, int]) -> tuple[Blueprint, tuple[tuple[int, int], ...]]:
    """The floor, and the squares beyond the level's edge that it leads to."""
    (columns, rows), (width, height), squares = level.size, cell, level.floor()
    drawing = "\n".join(
        "".join(" x"[(x, y // height) not in squares] * width for x in range(columns)) for y in range(rows * height)
    )
    beside = sorted({(x + dx, y + dy) for x, y in squares for dx, dy in DIRECTIONS.values()})
    gaps = tuple((x, y) for x, y in beside if not (0 <= x < columns and 0 <= y < rows))
    return Blueprint("floor", art(drawing, colour=FLOOR, blank="x", dedent=False), height=-2), gaps
