"""Tell positions apart in any game: by what it shows, and by the plain values that it holds."""

from __future__ import annotations

import enum
import numbers
from collections import deque
from collections.abc import Hashable, Iterable

from age_core import Playthrough

_DEEPEST = 8
_PLAIN = (str, int, type(None), numbers.Number, bytes, enum.Enum)


def position_of(play: Playthrough, *, reads_screen: bool) -> int:
    """A hash. It leaves out what the game has just said, so that a move which is refused in words changes nothing."""
    board, shown = play.board, None
    if reads_screen:
        frame = play.frame()
        rows = len(frame.play_area) + 1
        shown = frame.rich_lines[:rows], frame.rich_colours[:rows]
    return hash((shown, held_by(play), repr(getattr(board, "turn", None)), *map(str, play.game.status())))


def hush(fork: Playthrough, messages: Iterable[str]) -> None:
    """Blank the attributes that hold only messages, and so the places where they are shown."""
    for name in messages:
        setattr(fork.game, name, "")


def held_by(play: Playthrough, but: str = "") -> Hashable:
    """The values in the game's attributes and entities. Those in closures and in modules are out of reach."""
    game, entities = play.game, [(each.tag, each.x, each.y, each.health, each.data) for each in play.board.entities]
    attributes = {name: value for name, value in vars(game).items() if name != but}
    return _values_in([attributes, entities], {id(game), id(play.board)})


def _values_in(thing: object, seen: set[int], depth: int = 0) -> Hashable:
    if isinstance(thing, _PLAIN):
        return repr(thing)  # The hash of -1 is that of -2.
    if depth == _DEEPEST:
        return None
    if isinstance(thing, list | tuple | deque):
        return tuple(_values_in(item, seen, depth + 1) for item in thing)
    if isinstance(thing, dict | set | frozenset):  # The order in which it was filled is no part of a position.
        items = thing.items() if isinstance(thing, dict) else thing
        return frozenset(_values_in(item, seen, depth + 1) for item in items)
    # The engine's objects count the ticks, and age-ui's remember the last click, so they would never be alike twice.
    if id(thing) in seen or callable(thing) or type(thing).__module__.startswith(("age_core.", "age_ui.")):
        return None
    seen.add(id(thing))
    slots = [getattr(thing, name, None) for name in getattr(thing, "__slots__", ())]
    return _values_in([*getattr(thing, "__dict__", {}).values(), *slots], seen, depth)
