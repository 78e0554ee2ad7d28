"""Ask a bot for a seat's move. It is asked between ticks, where a fork can step, and its move is a person's input."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Sequence
from itertools import chain, repeat, starmap
from typing import Any, NamedTuple

from age_core.engine.input.dialogs import DIALOG_CONTROLS
from age_core.engine.input.players import Input, as_input, check_input
from age_core.errors import AgeError, BehaviourError, BotFailed, UsageError, brief
from age_core.games.finding import class_in_file, is_path
from age_core.games.mods import built, split_call
from age_core.limits import MAX_TICKS
from age_core.plugins.protocols import Bot
from age_core.timeline.scripts import parse_script
from age_core.timeline.timeline import Timeline


class Seated(NamedTuple):
    """A bot, and how it was named: `NAME[:ARGUMENT=VALUE,...]`."""

    call: str
    bot: Bot


class Meddled(BotFailed):
    """A bot has changed the real game, which is therefore no longer what its inputs give."""


def seat_bots(timeline: Timeline, texts: Sequence[str]) -> dict[int, Seated]:
    """The game's own bots, and over them those that are given as `SEAT=NAME`. The name `none` leaves it to a person."""
    players = timeline.simulation.players
    calls = {player.number: player.bot for player in players.all if player.bot}
    for text in texts:
        seat, _, call = (part.strip() for part in text.partition("="))
        if not (call and seat in [str(player.number) for player in players.all if not player.is_computer]):
            seats = " or ".join(str(player.number) for player in players.all if not player.is_computer)
            raise UsageError(
                f"--bot {text[:80]}: write SEAT=NAME, where the seat is a person's: {seats or 'it has none'}"
            )
        calls[int(seat)] = call
    if calls := {seat: call for seat, call in calls.items() if call != "none"}:
        timeline.keep_dice_apart()  # A replay has no bots, so what they draw from `random` must not change the game.
    return {seat: Seated(call, _made(timeline, seat, call)) for seat, call in calls.items()}


def names_a_file(text: str) -> bool:
    with contextlib.suppress(AgeError):
        return is_path(split_call(text.partition("=")[2].strip())[0])
    return False


def _made(timeline: Timeline, seat: int, call: str) -> Any:
    try:
        name, arguments = split_call(call)
        if is_path(name):
            factory = class_in_file(name, lambda cls: hasattr(cls, "choose"), "class with a choose method")
        else:
            factory = timeline.start.registry.lookup("bot", name).factory
        bot = built("bot", name, factory, arguments)
        getattr(bot, "check", id)(_lent(timeline, seat))
    except BehaviourError:
        raise
    except AgeError as error:
        raise UsageError(f"the bot {call[:80]}: {error}") from None
    except Exception as error:
        raise BotFailed(f"the bot {brief(call)} has failed to start: {brief(error)}") from error
    return bot


def asked_now(timeline: Timeline, bots: dict[int, Seated]) -> list[int]:
    """The seats whose bots have a say in the next tick. A dialog that is no one's is left to people, if any play."""
    simulation = timeline.simulation
    if (
        not bots
        or simulation.outcome
        or ((simulation.dialog or timeline.game.tick is None) and not timeline.owner.waiting)
    ):
        return []
    if (mover := _mover(timeline)) is not None:
        return [mover] if mover in bots else []
    has_people = any(not player.is_computer and player.number not in bots for player in simulation.players.all)
    return [] if simulation.dialog and has_people else [*bots]


def thinking(timeline: Timeline, bots: dict[int, Seated], seats: list[int]) -> Generator[None, None, dict[int, Input]]:
    """It yields whenever a bot pauses for breath, and returns the moves that are not idle."""
    moves = {}
    if timeline.last_undo == timeline.history.ticks and timeline.simulation.players.in_turn(timeline.board) in seats:
        # A person who undoes means their own move, so the bot takes back its own in turn.
        return {seats[0]: Input(next(action for action, control in timeline.controls.items() if control.undoes))}
    for seat in seats:
        call, bot = bots[seat]
        before, play = timeline.fingerprint(), _lent(timeline, seat)
        try:
            steps = _steps(bot, play, seat)
            while (move := _one_step(timeline, steps)) is _UNDECIDED:
                yield
            move = check_input(as_input(move), timeline.all_controls)
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, AgeError) else f"{type(error).__name__}: {error}"
            failure = BotFailed if _is_unchanged(timeline, before) else Meddled
            raise failure(f"the bot {brief(call)} in seat {seat} has failed: {cause}", type(bot)) from error
        if not _is_unchanged(timeline, before):
            raise Meddled(f"the bot {brief(call)} has changed the game: it may change only a fork()", type(bot))
        if timeline.simulation.dialog is not None and move.action not in DIALOG_CONTROLS:
            move = Input("ui.enter")  # A simple bot knows nothing of titles and messages.
        moves.update({seat: move} if move.action or move.held else {})
    return moves


def run_with_bots(timeline: Timeline, bots: dict[int, Seated], script: str, ticks: int) -> None:
    """Play a script, and then idle until a tick. In a turn-based game, a bot's turn takes nothing from the script."""
    play, players = timeline.owner, timeline.simulation.players
    runs = parse_script(script, timeline.all_controls, len(players.all))
    words = chain.from_iterable(starmap(repeat, runs))
    is_unattended = all(player.is_computer or player.number in bots for player in players.all) and not (runs or ticks)
    last = _MOST_TICKS if is_unattended else ticks if ticks and not runs else MAX_TICKS
    while not timeline.simulation.outcome and timeline.history.ticks < last:
        seats = asked_now(timeline, bots)
        thought = thinking(timeline, bots, seats)
        try:
            while True:
                next(thought)
        except StopIteration as stop:
            moves = stop.value
        if not is_unattended and not (moves and play.waiting):
            given = next(words, _UNDECIDED)
            if given is _UNDECIDED and timeline.history.ticks >= ticks:
                return
            people = [seat.number for seat in players.all if not (seat.is_computer or seat.number in bots)]
            speaker = next((seat for seat in (_mover(timeline), *people) if seat and seat not in bots), 1)
            moves = {**(given if isinstance(given, dict) else {} if given is _UNDECIDED else {speaker: given}), **moves}
        play.step(moves)


_MOST_TICKS = 100_000  # Bots that are left to themselves stop here, since a game may never end.
_UNDECIDED: Any = object()


def _mover(timeline: Timeline) -> int | None:
    return timeline.simulation.dialog_player or timeline.simulation.players.in_turn(timeline.board)


def _is_unchanged(timeline: Timeline, before: object) -> bool:
    with contextlib.suppress(Exception):  # A bot may have left the game so that it cannot even be drawn.
        return timeline.fingerprint() == before
    return False


def _steps(bot: Any, play: Any, seat: int) -> Generator[None, None, Any]:
    return (yield from bot.think(play, seat)) if hasattr(bot, "think") else bot.choose(play, seat)


def _one_step(timeline: Timeline, steps: Generator[None, None, Any]) -> Any:
    timeline.is_lent = True
    try:
        next(steps)
    except StopIteration as stop:
        return stop.value
    finally:
        timeline.is_lent = False
    return _UNDECIDED


class _OwnScreen:
    """All that a bot is handed of a game with secrets."""

    def __init__(self, timeline: Timeline, seat: int) -> None:
        frame = timeline.frame(seat)
        self.frame, self.controls = lambda: frame, timeline.controls
        self.players = tuple(timeline.simulation.players.all)
        # A game lists the moves of the player in turn, which would tell any other bot of that player's hand.
        # A fork is asked, since to list them may fill a cache or a `defaultdict`.
        lists_moves = getattr(timeline.game, "open_moves", None)
        self.open_moves = lists_moves and (timeline.fork().game.open_moves() if _mover(timeline) == seat else ())

    def __getattr__(self, name: str) -> Any:
        raise _Secret(f"this game keeps secrets: a bot has only frame(), controls, players and open_moves, not {name}")


class _Secret(AgeError, AttributeError):
    pass


def _lent(timeline: Timeline, seat: int) -> Any:
    return _OwnScreen(timeline, seat) if timeline.simulation.has_secrets else timeline.owner
