"""Make a second game like a running one: from a snapshot if that would be true, or else by playing it again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from age_core.engine.memory import Memory, Recalled
from age_core.errors import AgeError
from age_core.games.finding import GameLike
from age_core.timeline.constants import constants_of
from age_core.timeline.history import History, checksum
from age_core.timeline.snapshots import Uncopyable

if TYPE_CHECKING:
    from age_core.timeline.playthrough import Playthrough


def fork(original: Playthrough) -> Playthrough:
    history = original._history
    assert history.start is not None
    source, constants = history.start.source, constants_of(type(original.game))
    game: GameLike
    if source.neighbours and source.path and (name := constants.live or constants.assigned):
        game, reason = source.path, f"it keeps state in the global {name!r}"  # loaded again, it has its own
    elif constants.live:  # and its `setup` would take that away from the original
        raise AgeError(f"this game cannot be copied: the global {constants.live!r} holds a part of it")
    else:
        try:
            past = history.until(history.mark(), history.memory.recalled)
            return original._restored(original._snapshot(), past)
        except Uncopyable as error:
            reason = str(error)
        game = source._replace(make=type(original.game), is_instance=False) if source.is_instance else source
    other = _played_again(*_recipe(original, game, f"copied ({reason}), nor played again"))
    for each in (original, other):
        each._names.doubt(f"this game is copied by playing it again from its start, which is slow: {reason}.")
    return other


def reduced(original: Playthrough) -> tuple[Any, ...]:
    """For pickle. It names the game as another process could find it."""
    assert original._history.start is not None
    source, kind = original._history.start.source, type(original.game)
    game: GameLike = kind
    if source.distribution:
        game = f"{source.distribution}:{source.name}"
    elif source.path and kind.__module__.startswith("age_file_"):
        game = source.path
    return _played_again, _recipe(original, game, "pickled")


def _recipe(original: Playthrough, game: GameLike, done: str) -> tuple[Any, ...]:
    history = original._history
    assert history.start is not None
    original._check_that_all_ticks_are_known(done)
    if not history.start.can_be_made_again:
        raise AgeError(f"this game cannot be {done}: its constructor takes arguments, which only the program knows")
    arguments = {**history.start.arguments(), "strict": original._names.guesses_are_fatal}
    return type(original), game, arguments, history.memory.recalled, history.script(), _looks(original)


def _played_again(
    kind: type[Playthrough], game: GameLike, arguments: dict[str, Any], recalled: Recalled, script: str, looks: str
) -> Playthrough:
    history = History()
    history.memory = Memory(recalled)
    playthrough = kind._plain(game, **arguments, _history=history)
    playthrough.run(script)
    if _looks(playthrough) != looks:
        raise AgeError(
            "this game cannot be copied: played again from its start, it comes out differently. "
            "Only its seed, options, mods and inputs may change it"
        )
    playthrough.__class__ = kind
    return playthrough


def _looks(playthrough: Playthrough) -> str:
    return checksum(playthrough.frame().rich_lines)
