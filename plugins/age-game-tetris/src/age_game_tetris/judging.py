"""How good a place for a piece is. The sums are of whole numbers, so that every Python agrees."""

from age_game_tetris.layout import COLUMNS, ROWS
from age_game_tetris.sketch import FULL, Pose, Sketch, rows_of

_LAST_COLUMN = 1 << COLUMNS - 1
_WALLS = 1 | 1 << COLUMNS + 1
_LEFT_HALF, _RIGHT_HALF = 0b0000001111, 0b1111000000
_FATAL = -1_000_000


def worth(sketch: Sketch, pose: Pose, *, saving: bool, sliding: bool) -> int:
    """Low, flat and free of holes is best.

    While `saving`, the last column is kept open for a clear of several lines. While pieces are `sliding` over the
    stack, it must slope down from the middle, since they cannot climb.
    """
    piece = rows_of(pose)
    if piece[0][0] < 0:
        return _FATAL + piece[0][0]
    rows = sketch.rows.copy()
    for y, mask in piece:
        rows[y] |= mask
    lines = rows.count(FULL)
    rows = [row for row in rows if 0 < row < FULL]
    value = -22 * (2 * ROWS - piece[0][0] - piece[-1][0]) + 34 * lines
    if saving:
        value += (0, -200, -100, 100, 1000)[min(lines, 4)]
        value -= 250 * sum(1 for row in rows if row & _LAST_COLUMN)
        rows = [row | _LAST_COLUMN for row in rows]
    return value - _untidiness(rows, sliding)


def _untidiness(rows: list[int], sliding: bool) -> int:
    edges = 2 * (ROWS - len(rows))  # an empty row has one at each wall
    ledges = holes = spoilt = burden = wells = climbs = above = covered = 0
    shafts: list[int] = []  # the columns that are at least one, two, three... cells down a narrow well
    for index, row in enumerate(rows):
        walled = row << 1 | _WALLS
        edges += (walled ^ walled >> 1).bit_count() - 1
        ledges += (row ^ above).bit_count()
        if hidden := covered & ~row:
            holes += hidden.bit_count()
            spoilt += 1
            burden += sum(1 for upper in rows[:index] if upper & hidden)  # the rows to clear before it is open
        above, covered = row, covered | row
        narrow = ~covered & walled & walled >> 2 & FULL
        shafts = [narrow, *(each & narrow for each in shafts if each & narrow)]
        wells += sum(map(int.bit_count, shafts))
        if sliding:
            climbs += (covered & (~covered >> 1 & _LEFT_HALF | ~covered << 1 & _RIGHT_HALF)).bit_count()
    ledges += (above ^ FULL).bit_count()
    return 32 * edges + 93 * ledges + 79 * holes + 300 * spoilt + 20 * burden + 34 * wells + 60 * climbs
