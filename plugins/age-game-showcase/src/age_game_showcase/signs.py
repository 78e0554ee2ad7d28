"""Signs and trails, which explain a scene and take no part in it."""

from collections.abc import Callable

from age_core import Behaviour, Blueprint, Board, Entity, char, label, movement, spawn_rule


def sign(board: Board, text: str, at: tuple[int, int], colour: str = "white") -> Entity:
    """Write on the board, above everything else."""
    return board.add(Blueprint("sign", label(text, colour=colour), height=9), at)


def readout(board: Board, read: Callable[[], str], at: tuple[int, int], colour: str = "bright_white") -> None:
    """Put up a sign whose text is read again in each tick."""
    shown = read()
    entity = sign(board, shown, at, colour)

    def refresh() -> None:
        nonlocal shown
        if entity.alive and (text := read()) != shown:  # a movement that the player swapped in may have removed it
            shown = text
            board.reshape(entity, label(text, colour=colour))

    # Put off once more, so that it shows what this tick's other timers have done.
    board.every(1, lambda: board.after(0, refresh))


def trail(colour: str, ticks: int = 8) -> Behaviour:
    """A spawn rule that marks where an entity has been, so that a slow tick still shows its path."""
    mark = Blueprint("trail", char(".", colour=colour), height=-1, moves=[movement("expire", ticks=ticks)])
    return spawn_rule("every", ticks=1, child=mark)
