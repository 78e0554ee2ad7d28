"""How fast a piece falls, and how long it may rest before it locks."""

TICKS_A_SECOND = 60
FASTEST_LEVEL = 20

_LOCK_TICKS = 30
_RESTARTS = 15


def fall_speed(level: int) -> float:
    """Rows a tick. The powers are of whole numbers, so that every platform gets the same answer."""
    n = min(level, FASTEST_LEVEL) - 1
    return float(1000**n / (TICKS_A_SECOND * (800 - 7 * n) ** n))


def clock(ticks: int, *, tenths: bool = False) -> str:
    """A time such as `1:05`, or `1:05.3`."""
    seconds, part = divmod(ticks, TICKS_A_SECOND)
    whole = f"{seconds // 60}:{seconds % 60:02}"
    return f"{whole}.{part * 10 // TICKS_A_SECOND}" if tenths else whole


class LockDelay:
    """The wait of one piece. It runs only while the piece is landed."""

    def __init__(self, row: int, landed: bool) -> None:
        self._lowest = row
        self._landed = landed
        self._waited = 0
        self._restarts = _RESTARTS

    def runs_out(self, row: int, landed: bool, steered: bool) -> bool:
        """Count a tick that left the piece's bottom at `row`, and say whether it must now lock."""
        if row > self._lowest:
            self._lowest, self._waited, self._restarts = row, 0, _RESTARTS
        elif self._landed and steered and self._restarts:
            self._waited = 0
            self._restarts -= 1
        elif self._landed:
            self._waited += 1
        self._landed = landed
        return landed and self._waited >= _LOCK_TICKS
