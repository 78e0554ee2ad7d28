"""Run a list of steps: on the board's timers, or from a dialog that takes the keys."""

from __future__ import annotations

from age_core import AgeError, Board, Input, Screen, Timer
from age_scenes.steps import InOrder, Stage, Steps, as_step, brief

_HINT = " esc skips "


def sequence(
    board: Board, steps: Steps, *, takes_keys: bool = False, skippable: bool = False, freezes: bool = False
) -> Sequence:
    """Take some steps, one after another, while the game goes on.

    If it `takes_keys`, no player can act until it ends. If it is `skippable`, it takes them, and Escape skips it. If it
    `freezes`, it takes them, and the rest of the board stands still.
    """
    if not isinstance(board, Board):
        raise AgeError(f"a sequence needs the board first, not {brief(board)}")
    return Sequence(board, steps, takes_keys or skippable or freezes, skippable, freezes)


class Sequence:
    """Steps that are under way, made by `sequence`."""

    def __init__(self, _board: Board, _steps: Steps, _takes_keys: bool, _skippable: bool, _freezes: bool) -> None:
        stage = self._stage = Stage(_board, self._go_on)
        self._run = InOrder((as_step(_steps),), stage)
        self._is_advancing = False
        self._timer: Timer | None = None
        if _skippable:
            stage.on_escape = self._escape
        if _takes_keys:
            stage.keys = _Keys(self, _skippable, _freezes)
            _board.open_dialog(stage.keys)
        else:
            self._timer = _board.after(0, self._start)

    @property
    def running(self) -> bool:
        """Whether it has yet to end, to be cancelled, or to be cleared away with the board's timers."""
        is_cleared = self._timer is not None and self._timer.cancelled and not self._is_advancing
        return not (self._stage.is_over or is_cleared)

    def skip(self) -> None:
        """Hurry to the end, or to the next talk with choices. Each call is still made, and each walker arrives.

        That is done later in this tick, or else in the next.
        """
        if self.running:
            self._stage.is_skipping = True
            self._run.interrupt()
            if self._timer is not None:
                self._stage.board.after(0, self._go_on)

    def cancel(self) -> None:
        """Stop where it is, close its talk, and give back the keys. It is safe to cancel twice, or after the end."""
        stage = self._stage
        if not stage.is_over:
            stage.is_over = True
            self._run.interrupt()
            if self._timer is not None:
                self._timer.cancel()
            if stage.keys is not None:
                stage.board.close_dialog(stage.keys)

    def _start(self) -> None:
        self._timer = self._stage.board.every(1, self._tick)
        self._go_on()

    def _escape(self) -> None:
        self.skip()
        self._go_on()

    def _tick(self) -> None:
        self._go_on(1)

    def _go_on(self, ticks: int = 0) -> None:
        if not self.running:
            return
        self._is_advancing = True
        try:
            has_ended = self._run.advance(ticks)
        finally:
            self._is_advancing = False
        if has_ended:
            self.cancel()
        elif self._timer is not None and self._timer.cancelled and not self._stage.is_over:
            self._timer = self._stage.board.every(1, self._tick)  # One of its own steps has cleared the board.


class _Keys:
    """A dialog with no box. So views, bots, undo and recordings already know that the players must wait."""

    waiting = False

    def __init__(self, sequence: Sequence, skippable: bool, freezes: bool) -> None:
        self._sequence = sequence
        self.keys = ("escape",) if skippable else ()
        self.lets_time_pass = not freezes

    def step(self, given: Input) -> None:
        if given.action == "escape":
            self._sequence._escape()
        else:
            self._sequence._tick()

    def draw(self, screen: Screen) -> None:
        if self.keys:
            width, height = screen.size
            screen.text(width - len(_HINT), height - 1, _HINT, "white on black")

    def prompt(self) -> str:
        return ""
