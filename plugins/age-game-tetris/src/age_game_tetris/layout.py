"""Where the fields lie on the board, and which things show above which."""

COLUMNS, ROWS = 10, 20
CELL_WIDTH = 2

# The stack can reach three rows above the field; an upright I on top of that can still kick up by two.
HIDDEN_ROWS = 10

BOARD_WIDTH, BOARD_HEIGHT = 78, HIDDEN_ROWS + ROWS
FIELD_WIDTH = COLUMNS * CELL_WIDTH

# The x of a field's first column.
SOLO_LEFT = (BOARD_WIDTH - FIELD_WIDTH) // 2
VERSUS_LEFTS = (4, 4 + BOARD_WIDTH // 2)

# The piece, the stack and the walls meet at height 0.
BACKDROP_HEIGHT, GHOST_HEIGHT, OVERLAY_HEIGHT = -2, -1, 1


def on_board(left: int, column: int, row: int) -> tuple[int, int]:
    """The board's (x, y) for a cell of the field that starts at `left`."""
    return left + column * CELL_WIDTH, HIDDEN_ROWS + row


def in_field(left: int, x: int, y: int) -> tuple[int, int]:
    """The field's (column, row) for a place on the board."""
    return (x - left) // CELL_WIDTH, y - HIDDEN_ROWS
