"""How large a picture may be. A reader asks before it unpacks anything, so a false claim costs nothing."""

from age_core import AgeError

MAX_SIDE = 1_000
"""This is the engine's limit for a shape."""
MAX_FILE_BYTES = 16 * 1024 * 1024


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > MAX_SIDE:
        raise too_large(f"it needs {columns:,} by {rows:,} cells")


def too_large(cause: str) -> AgeError:
    return AgeError(f"it is too large: {cause}, and a shape can be {MAX_SIDE:,} by {MAX_SIDE:,} at most")
