"""Learn what sort of game this is from a few random games, before the search begins. Each yields after every move."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Hashable, Iterator

from age_bots.judging import Judge
from age_bots.moves import Table
from age_bots.positions import held_by, hush
from age_core import Playthrough

HORIZON = 10
_TRIALS = 4
SHORT_GAME = 40


def has_chance(play: Playthrough, table: Table, seed: int) -> Generator[None, None, bool]:
    """Whether it draws from the dice as it goes, or has players who move at once."""
    fork, dice = table.deal(play, seed)
    before = fork.board.random.getstate()
    yield from table.play_on(fork, dice, SHORT_GAME)
    return table.all_move_at_once(play) or fork.board.random.getstate() != before


def length_of(play: Playthrough, table: Table, judge: Judge, seed: int) -> Generator[None, None, float]:
    """How many moves random play takes to end it, if not many. The judge is shown how scores change on the way."""
    length = 0
    for trial in range(_TRIALS):
        fork, dice = table.deal(play, seed + trial)
        length += yield from table.play_on(fork, dice, HORIZON)
        judge.notice(fork)
        length += yield from table.play_on(fork, dice, SHORT_GAME)
        if fork.board.outcome is not None:
            judge.notice(fork)
    return length / _TRIALS


def has_hidden_moves(play: Playthrough, table: Table, seed: int) -> Generator[None, None, bool]:
    """Whether some move leaves the game's attributes as they were, so that they cannot be the whole position."""
    fork, dice = table.deal(play, seed)
    before = held_by(fork)
    for _ in table.play_on(fork, dice, SHORT_GAME):
        if before == (before := held_by(fork)):
            return True
        yield
    return False


def messages_of(play: Playthrough, table: Table, seed: int) -> Generator[None, None, list[str]]:
    """The attributes that hold words such as "That square is taken": those without which a game goes the same way."""

    def course(name: str, hushed: list[str]) -> Generator[None, None, list[Hashable]]:
        seen: list[Hashable] = []
        for fork in _sample(play, table, seed):
            hush(fork, hushed)
            seen.append((held_by(fork, but=name), table.mover(fork), fork.board.outcome))
            yield
        return seen

    words = set[tuple[str, str]]()
    for fork in _sample(play, table, seed):
        words |= {(name, text) for name, text in vars(fork.game).items() if isinstance(text, str) and " " in text}
        yield
    messages = []
    for name in sorted({name for name, text in words if getattr(play.game, name, None) != text}):
        with contextlib.suppress(Exception):  # A game that fails without these words needs them.
            if (yield from course(name, [])) == (yield from course(name, [name])):
                messages.append(name)
    return messages


def _sample(play: Playthrough, table: Table, seed: int) -> Iterator[Playthrough]:
    """A fork after each of some random moves. If it ends, another takes its place."""
    left = SHORT_GAME
    while left > 0:
        fork, dice = table.deal(play, seed + left)
        left -= 1
        for _ in table.play_on(fork, dice, left):
            left -= 1
            yield fork
