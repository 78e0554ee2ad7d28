"""What is kept of a session, and when. Where it is kept is the driver's affair."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from age_core.engine.input.dialogs import is_dialogs
from age_core.engine.input.players import Player
from age_core.engine.simulation import Simulation
from age_core.errors import brief
from age_core.games.game import Game, seconds_a_step
from age_core.timeline.history import History
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import Recording
from age_core.timeline.scripts import count_actions

_SECONDS_BETWEEN_SAVES = 5

# A false start does not cost the player a longer game that is waiting.
_ACTIONS_WORTH_SAVING = 5


@dataclass(frozen=True)
class Score:
    """The result of a game that is ranked. Its rivals are those of the same game, `mode` and `ranks_by`."""

    mode: str
    """The game's."""
    ranks_by: str
    """`"score"` or `"time"`."""
    points: float
    """The game's score."""
    seconds: float
    """Its length, by its own clock."""
    moves: int | None = None
    """In a turn-based game, how many actions were taken. It is then ranked by these, where another is by time."""
    name: str = field(default="", compare=False)
    """Whose it is. A lone player who has given no name has none."""
    outcome: str = field(default="", compare=False)
    """How the game ended for that player: `"win"`, `"loss"` or `"tie"`."""
    is_guest: bool = field(default=False, compare=False)
    """Whether they played from another machine."""

    @property
    def sort_key(self) -> float:
        """The lowest is the best. Of equals, the earlier ranks first."""
        if self.ranks_by == "time":
            return self.seconds if self.moves is None else self.moves
        return -self.points


class Store(Protocol):
    """Where a `Session` keeps one game's save, scores and memory. A store that fails should say so, and not raise."""

    def load(self) -> Recording | None:
        """The saved game, if there is one."""

    def save(self, recording: Recording, *, last: bool) -> bool:
        """Keep an unfinished game, and return whether that worked. It is the `last` time if the player is leaving."""

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        """A game has ended: drop its save, and enter its score if it has one. Return its rank, and out of how many."""

    def recall(self) -> Mapping[str, Any]:
        """All that the game has remembered. It is asked before each tick, so keep one object while nothing changes."""

    def remember(self, values: Mapping[str, Any]) -> None:
        """Set these keys of the game's memory, and leave the others as they are."""

    def best_scores(self) -> Sequence[Score]:
        """The game's best result in each mode."""

    def crash(self, recording: Recording, error: BaseException) -> None:
        """A game has failed, and `error` is about to be raised. The recording makes it fail again."""


class Unranked(Exception):
    """Why a result cannot be ranked."""


class Autosave:
    """Decides when a game goes to the store, and whether it is worth it."""

    def __init__(self, store: Store | None, *, resumed: Recording | None) -> None:
        waiting = store.load() if store is not None and resumed is None else None
        self._store = store
        self._waiting_ticks = None if waiting is None else waiting.ticks  # an earlier game that is in the store
        self._saved = resumed  # the game in play, as the store last had it
        self._due: float | None = None

    def now_and_then(self, recorder: Recorder, now: float) -> None:
        if self._due is None:
            self._due = now + _SECONDS_BETWEEN_SAVES
        elif now >= self._due:
            self.save(recorder)

    def save(self, recorder: Recorder, *, last: bool = False) -> None:
        """Once a game is in the store, every change follows it there, even a rewind to its start."""
        self._due, history, saved = None, recorder.timeline.history, self._saved
        if self._store is None or (saved is None and not self._is_worth_saving(history)):
            return
        if not last and saved is not None and (saved.actions, saved.practice) == (history.script(), recorder.practice):
            return
        if self._store.save(recording := recorder.recording(), last=last):
            self._saved, self._waiting_ticks = recording, None

    def _is_worth_saving(self, history: History) -> bool:
        if self._waiting_ticks is None:
            return history.actions_taken > 0 or history.ticks > history.ticks_browsing
        actions = history.actions_taken
        return actions >= _ACTIONS_WORTH_SAVING or (actions > 0 and history.ticks > self._waiting_ticks)

    def forget(self) -> None:
        """The game has ended, and the next starts with nothing saved."""
        self._saved = None


def score_of(game: Game, players: Sequence[Player], recording: Recording) -> Score | None:
    """What a game that has ended is ranked by, or None if it is not meant to be. Raises `Unranked` if it cannot be."""
    if game.practice or recording.practice or recording.mods or (points := game.score) is None:
        return None
    if recording.outcome != "win" and (game.ranks_by == "time" or not keeps_score(game)):
        return None
    try:
        if isinstance(points, str | bytes) or not math.isfinite(points):
            raise ValueError
        points = int(operator.index(points)) if hasattr(points, "__index__") else float(points)
    except (TypeError, ValueError, OverflowError):
        raise Unranked(f"its score is {brief(points)}, and only a finite number under 1e308 can be kept") from None
    in_dialogs = count_actions(recording.actions, is_dialogs)  # typing a name is no part of a race
    seconds = round((recording.ticks - in_dialogs) * seconds_a_step(game), 3)
    moves = count_actions(recording.actions) - in_dialogs if game.tick is None else None
    return Score(_mode_of(game, players), "time" if game.ranks_by == "time" else "score", points, seconds, moves)


def attributed(score: Score, game: Game, simulation: Simulation, people: list[Player], guests: Container[int]) -> Score:
    """A game has one score. Its points are the first person's; but a time, or a win with no points, is the winner's."""
    if not people:
        return replace(score, outcome=str(simulation.outcome))
    winner, is_the_winners = simulation.winner, score.ranks_by == "time" or not keeps_score(game)
    owner = next((player for player in people if is_the_winners and player.number == winner), people[0])
    name = simulation.name_of(owner.number)
    return replace(
        score,
        name="" if len(people) == 1 and name == owner.name else name,
        outcome=str(simulation.outcome) if winner in (None, owner.number) else "loss",
        is_guest=owner.number in guests,
    )


def keeps_score(game: Game) -> bool:
    """Whether its `score` is its own, and not the 0 that stands in for none."""
    in_state = "score" in game.state if isinstance(game.state, dict) else hasattr(game.state, "score")
    return in_state or "score" in vars(game) or type(game).score is not Game.score


def _mode_of(game: Game, players: Sequence[Player]) -> str:
    mode, people = str(game.mode), sum(not each.is_computer for each in players)
    if rivals := [player.bot for player in players if player.is_computer and player.bot]:
        mode = ", ".join(filter(None, [mode, f"against {' and '.join(rivals)}"]))
    if people > 1 and not re.search(r"\b(humans?|players)\b", mode):  # unless the game keeps them apart already
        return ", ".join(filter(None, [mode, f"{people} players"]))
    return mode


def best_of(scores: Sequence[Score], game: Game, players: Sequence[Player]) -> float | None:
    """The figure that the best result of a game's mode is ranked by."""
    for score in scores:
        if (score.mode, score.ranks_by) == (_mode_of(game, players), game.ranks_by):
            return score.sort_key if score.ranks_by == "time" else score.points
    return None
