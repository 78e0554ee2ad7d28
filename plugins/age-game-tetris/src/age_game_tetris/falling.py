"""The piece in play, and its ghost. The engine moves it; this watches where it went."""

from functools import cache

from age_core import Blueprint, Board, movement
from age_game_tetris.layout import BOARD_HEIGHT, CELL_WIDTH, COLUMNS, GHOST_HEIGHT, in_field, on_board
from age_game_tetris.looks import ghost_shape, piece_shape
from age_game_tetris.pieces import T_CORNERS, Cell, cells, kicks
from age_game_tetris.scoring import DROP_POINTS, Spin
from age_game_tetris.timing import FASTEST_LEVEL, LockDelay, fall_speed
from age_game_tetris.well import Well

_DOWN = (0, 1)
ENTRY = (3, -2)
ENTRY_FALL = 2
_FIFTH_KICK = 4


def declare_pieces(board: Board) -> None:
    board.declare(_piece("T", 1), _ghost("T"))
    board.collide("piece", "block", "block")
    board.collide("piece", "wall", "block")


def has_room(board: Board, well: Well, letter: str) -> bool:
    """Whether a new piece would be clear of the stack."""
    return board.fits(_probe(letter), on_board(well.left, *ENTRY))


class FallingPiece:
    def __init__(self, board: Board, well: Well, letter: str, level: int) -> None:
        self._board = board
        self._well = well
        self.letter = letter
        self.facing = 0
        blueprint = _piece(letter, min(level, FASTEST_LEVEL))
        self.entity = entity = board.add(blueprint, at=on_board(well.left, *ENTRY), player=well.player)
        room = board.clearance(entity, _DOWN)
        fall = min(room, ENTRY_FALL)
        if fall:
            board.move(entity, by=(0, fall))
        self._place = entity.x, entity.y
        self._room = room - fall  # the rows between it and its ghost
        self._ghost = board.add(_ghost(letter), at=(entity.x, entity.y + self._room))
        self._bottom = entity.y + _depth(letter, 0)
        self._delay = LockDelay(self._bottom, landed=not self._room)
        self._turned = False
        self._kick: int | None = None  # which kick its last move used, if that move was a turn

    @property
    def corner(self) -> Cell:
        """The cell of the field at the top left of its box."""
        return in_field(self._well.left, *self._place)

    @property
    def has_landed(self) -> bool:
        return not self._room

    @property
    def has_shifted(self) -> bool:
        """Whether this tick's motion took it sideways. Ask before `follow`."""
        return self.entity.x != self._place[0]

    def turn(self, quarters: int) -> bool:
        """Turn clockwise (1) or anticlockwise (-1), if any kick fits, and say whether it turned."""
        entity = self.entity
        if self.letter == "O" or not entity.alive:
            return False
        facing = (self.facing + quarters) % 4
        offsets = _offsets(self.letter, self.facing, facing)
        offset = self._board.reshape(entity, piece_shape(self.letter, facing), kicks=offsets)
        if offset is not None:
            self.facing, self._kick, self._turned = facing, offsets.index(offset), True
            self._place = entity.x, entity.y
        return offset is not None

    def drop_points(self, action: str) -> int:
        """What this tick's soft or hard drop earned. Ask before `follow`. Rows owed to gravity earn nothing."""
        reach = 1 if action == "soft" else self._room
        return DROP_POINTS[action] * max(0, min(reach, self.entity.y - self._place[1]))

    def follow(self, action: str | None) -> bool:
        """Catch up with this tick's motion, and say whether the piece must now lock."""
        entity, steered = self.entity, self._turned
        place = entity.x, entity.y
        if place != self._place:
            steered = steered or place[0] != self._place[0]
            fall = place[1] - self._place[1]
            self._place, self._kick = place, None
            if steered or not 0 < fall <= self._room:
                self._look_down()
            else:  # it went straight toward its ghost, which can stay where it is
                self._room -= fall
                self._bottom += fall
        elif steered:
            self._look_down()
        self._turned = False
        landed = not self._room
        return self._delay.runs_out(self._bottom, landed, steered) or (landed and action == "drop")

    def _look_down(self) -> None:
        ghost, (x, y) = self._ghost, self._place
        self._bottom = y + _depth(self.letter, self.facing)
        self._room = self._board.clearance(self.entity, _DOWN)
        shape, offset = ghost_shape(self.letter, self.facing), (x - ghost.x, y + self._room - ghost.y)
        if ghost.alive and (offset != (0, 0) or shape is not ghost.shape):
            self._board.reshape(ghost, shape, kicks=[offset])

    def spin(self) -> Spin:
        """What kind of T-spin it would be to lock here."""
        if self.letter != "T" or self._kick is None:
            return ""
        column, row = self.corner
        solid = [self._well.is_solid(column + dx, row + dy) for dx, dy in T_CORNERS]
        if sum(solid) < 3:
            return ""
        points_into_a_slot = solid[self.facing] and solid[(self.facing + 1) % 4]
        return "T-SPIN" if points_into_a_slot or self._kick == _FIFTH_KICK else "MINI T-SPIN"

    def cells(self) -> list[Cell]:
        """The cells of the field that it would lock into.

        Another movement may have left it half a cell across. Then it covers both neighbours, and takes the left.
        """
        left = self._well.left
        shift = (self.entity.x - left) % CELL_WIDTH
        covered = {in_field(left, x - shift, y) for x, y in self.entity.cells}
        return sorted(cell for cell in covered if 0 <= cell[0] < COLUMNS)

    def remove(self) -> None:
        self._board.remove(self.entity)
        self._board.remove(self._ghost)


@cache
def _piece(letter: str, level: int) -> Blueprint:
    steering = movement("player", left=(-CELL_WIDTH, 0), right=(CELL_WIDTH, 0), soft=_DOWN, drop=(0, BOARD_HEIGHT))
    gravity = movement("gravity", speed=fall_speed(level))
    return Blueprint("piece", piece_shape(letter, 0), moves=[steering, gravity], x_first=True)


@cache
def _probe(letter: str) -> Blueprint:
    return Blueprint("piece", piece_shape(letter, 0))


@cache
def _ghost(letter: str) -> Blueprint:
    return Blueprint("ghost", ghost_shape(letter, 0), height=GHOST_HEIGHT)


@cache
def _offsets(letter: str, start: int, end: int) -> tuple[Cell, ...]:
    return tuple((dx * CELL_WIDTH, dy) for dx, dy in kicks(letter, start, end))


@cache
def _depth(letter: str, facing: int) -> int:
    return max(y for _, y in cells(letter, facing))
