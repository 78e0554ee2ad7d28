"""The size of the screen, and the limits that the engine enforces."""

SCREEN_WIDTH = 80
PLAY_WIDTH = 78
PLAY_HEIGHT = 20
STATUS_LINES = 3

MAX_SIDE = 1_000
MAX_ENTITIES = 100_000
MAX_SPEED = 1_000
MAX_TICKS = 10_000_000
MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_COORDINATE = 1_000_000_000

# Enough for every entity to be destroyed, leave a child and be heard of, all in one tick.
MAX_CHAIN = 3 * MAX_ENTITIES
# Spawns cost far more than events, so a line of them is cut short once it has outlasted what was on the board.
SPARE_GENERATIONS = 10_000
