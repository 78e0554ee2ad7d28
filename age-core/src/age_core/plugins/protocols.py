"""What a plugin's views, speakers, bots and commands must look like. They need not inherit from these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Protocol

from age_core.drawing.frame import Frame

if TYPE_CHECKING:
    import argparse

    from age_core.engine.cues import Sound
    from age_core.engine.input.controls import Control
    from age_core.engine.input.players import Input
    from age_core.plugins.registry import Registry


@dataclass(frozen=True)
class KeyEvent:
    """What a view reports when it knows more than that a key was typed."""

    kind: Literal["press", "release", "typed", "paste", "away", "quit"]
    """A `press` is held until its `release`; a `typed` key has none. A `paste` has only `text`. `away` pauses, since
    the player has gone, and `quit` leaves, whatever the keys are."""
    key: str = ""
    """The key's name, as a `Control` has it; or the character that it gives, in any alphabet."""
    place: str = ""
    """What the key at that place gives on a US keyboard, if that is known and is something else."""
    text: str = ""
    """What it types, with its case, if that is not plain from `key`."""
    at: tuple[int, int] | None = None
    """For a `click` or a `rightclick`, its column and row in the frame."""


class _Screen(Protocol):
    def __enter__(self) -> object:
        """Take over the screen. Raise `UsageError` if there is none."""

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None, /
    ) -> object:
        """Leave everything as it was found."""

    def draw(self, frame: Frame) -> None:
        """Show a frame. Pause, help and game-over screens arrive as frames too."""


class View(_Screen, Protocol):
    """A context manager that draws frames and reads keys.

    It may also have `provide(features)`, which is called once it is open if the game has a use for any of `"mouse"`,
    `"text"` (case, any alphabet, and pastes), `"modifiers"` (`shift+h` and `ctrl+x`) and `"size"` (frames that are not
    80 by 25), and again when that changes. It turns on those that it can, and the others off, and returns the ones that
    are on. A game that cannot be played without one is refused.

    With `attach_session(session)`, it is handed the `Session` or `ReplaySession` that it is about to show. It may then
    ask that for its mode and controls, and feed it keys of its own inside `read_key`, returning None afterwards.

    With `hears(player)`, it says whether this machine should play a sound that is for that player, or for all (None).
    """

    def read_key(self, timeout: float | None) -> str | KeyEvent | None:
        """Wait up to `timeout` seconds, or for ever if None, and return the name of a typed key, or None.

        Raise `EOFError` when no more keys can come.
        """


class LineView(_Screen, Protocol):
    """A view that holds a dialogue, and so serves only turn-based games. `draw` should tell `frame.said`.

    It may have `provide`, as a `View` may, if `ask` can give an `Input` with a cell (`"mouse"`) or with `"text"`. With
    `conceal()`, it is asked to put out of sight all that it has told, before the keyboard passes to another player.
    """

    def ask(self, question: str, controls: Mapping[str, Control]) -> str | Input | None:
        """Return the action that the player chooses, or None to quit. Raise `EOFError` if input has ended."""


class Speaker(Protocol):
    """Plays sounds. No method may wait, raise or print: with no device, it does nothing. Volumes are from 0 to 1."""

    def play(self, sound: Sound, volume: float) -> None:
        """Play a sound once, over whatever else is playing."""

    def loop(self, music: Sound | None, volume: float) -> None:
        """Play this music, round and round, in place of any other. At no volume it waits where it is."""

    def close(self) -> None:
        """Stop all sound, and let go of the device."""


class Bot(Protocol):
    """Plays a person's seat.

    One that takes long should also have `think`, a generator with the arguments and result of `choose`, which yields
    every few milliseconds so that keys are heard. With `check(play)`, it can refuse a game by raising `AgeError`.
    """

    def choose(self, play: Any, player: int) -> str | Input | None:
        """Return the move. `play` is a `Playthrough`, to read or to fork.

        In a game with secrets it has only this player's `frame()` and `open_moves`, the `controls` and the `players`.
        """


class Command(Protocol):
    """A word that follows `age`. Its docstring is its help."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        """Add the command's arguments."""

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        """Do the work, and return the exit status. Raise `UsageError` for a wrong call."""
