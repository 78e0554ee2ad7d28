"""The base class of games."""

from __future__ import annotations

import math
import numbers
import random
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from age_core.drawing.screen import Text
from age_core.engine.input.controls import Control
from age_core.errors import AgeError, brief
from age_core.limits import LONGEST_TICK, PLAY_HEIGHT, PLAY_WIDTH, Point
from age_core.shims import overridable

if TYPE_CHECKING:
    from age_core.engine.board import Board


class Game:
    """Subclass this, and write `setup`. The first line of the docstring is the game's summary."""

    tick: float | None = 0.5
    """Seconds a tick, or None for a turn-based game, which takes one step for each action."""
    border: str = "solid"
    """`"solid"` or `"view"`."""
    size: Point = (PLAY_WIDTH, PLAY_HEIGHT)
    """The board's width and height."""
    controls: Mapping[str, Control] = {}
    """The game's actions, and the keys for each. They are read once, after `setup`."""
    options: Any = None
    """A dataclass instance that holds the defaults. By `setup` it holds what the player chose."""
    state: Any = None
    """The game's own, and never shown to entities. Make it in `setup`."""
    seed: int | None = None
    """The seed when the player names none. None gives a new one each time."""
    play_again: bool = True
    """Whether the end offers another game. If not, the program stops."""
    pace: float = 0.5
    """In a turn-based game, the seconds before each step that is not waiting for a person."""
    mode: str = ""
    """Scores are ranked within a mode. Set it in `setup` if it depends on the options; so too `practice`."""
    practice: bool = False
    """Whether this game is left out of the scores."""
    ranks_by: str = "score"
    """`"score"`, highest first; or `"time"`, which ranks only wins, quickest first."""
    revision: int = 1
    """Raise it whenever the same seed and actions would give other frames. In a replay it is the recording's."""
    older_revisions: Sequence[int] = ()
    """The earlier revisions that `setup` can still play, by looking at `revision`."""

    def setup(self, board: Board) -> None:
        """Make the state, and fill the board with entities, rules and handlers."""
        raise NotImplementedError(f"{type(self).__name__} needs a setup(self, board) method")

    def status(self) -> Sequence[str | Text]:
        """Up to three lines to show under the board; a `Text` has colour. It must change nothing."""
        return ()

    @overridable
    def score(self) -> float:
        """`state.score`, or 0 if there is none."""
        state = self.state
        return state.get("score", 0) if isinstance(state, dict) else getattr(state, "score", 0)

    @overridable
    def waiting(self) -> bool:
        """In a turn-based game, whether a person must act now. While not, idle steps come at the `pace`."""
        return True

    def prompt(self) -> str:
        """In a turn-based game, the question that a text view asks. Lines before its last can show the board."""
        return "Your move?"

    def result(self) -> Sequence[str]:
        """A few lines on how the game stands, for its end."""
        return [f"Score {self.score}"] if self.score else []

    def report(self) -> Any:
        """What `age run --json` gives as `state`."""
        return self.state

    def play(
        self,
        *,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        view: str | None = None,
        resume: bool = False,
    ) -> None:
        """Make the board, call `setup`, and play until the player quits.

        `options` and `mods` are as for `Playthrough`; with no `seed` it is the game's own, or a new one. `view` is a
        view's name; and `resume` goes on with the saved game.

        A player's mistake or Ctrl-C raises `SystemExit`, with the status that `age play` would give.
        A game whose constructor takes arguments cannot be made again from a recording, and so keeps no saves or scores.
        Each game starts from this object as it was handed over, but for what the program passed in or put on it.
        """
        from age_core.local.play import play_from_program

        play_from_program(self, seed, options or {}, mods, view, resume)


def random_seed() -> int:
    """A new seed, short enough to pass on to a friend. It is the one place where chance comes from outside a board."""
    return random.SystemRandom().randrange(1_000_000_000)


def seconds_a_step(game: Game) -> float:
    """How long a step counts for, in play, a replay or a score. A game may change it, so it is checked each time."""
    seconds: Any = game.tick or game.pace or 0
    try:
        if math.isfinite(seconds):
            return min(max(0.0, float(seconds)), LONGEST_TICK)
    except (TypeError, ValueError, OverflowError):
        pass
    raise AgeError(
        f"a game's {'tick' if game.tick else 'pace'} must be a finite number of seconds, not {brief(seconds)}"
    )


def revision_of(game: Game) -> int | None:
    """A game's `revision`; or None if that is something else, such as `"1.0.3"`, which is recorded as revision 1."""
    revision: Any = game.revision
    return int(revision) if isinstance(revision, numbers.Real) and revision % 1 == 0 else None  # type: ignore[call-overload]
