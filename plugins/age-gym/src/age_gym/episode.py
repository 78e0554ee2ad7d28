"""The stepping of an episode, for one agent or several. It knows nothing of spaces or observations."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Literal

from age_core import AgeError, Input, Playthrough, UsageError, check_whole
from age_gym.actions import Action
from age_gym.arguments import check_setting

LAST_TICK = 10_000_000  # the engine refuses to go further
MOST_COMPUTER_TICKS = 10_000
SEEDS = 1_000_000_000

_STEPS_A_SECOND = 15  # as in Atari's environments
_MOST_ESCAPES = 10  # after which it seems that Escape only brings the dialog back
_MOST_ANSWERS = 200


Dialogs = Literal["dismiss", "ask", "escape"]


class Episode:
    """Runs a playthrough from one decision to the next, past computers' turns and banners, and follows its score.

    It will `dismiss` a dialog, or stop there to `ask` the agent. `escape` is the simpler rule of `GameEnv`, whose
    published episodes must not change: a real-time game's dialogs are left alone, and a turn's end presses Escape once.
    """

    def __init__(
        self, play: Playthrough, *, frame_skip: int = 1, sticky_actions: float = 0, dialogs: Dialogs = "dismiss"
    ) -> None:
        self.play = play
        self.truncated = False
        """Whether it cannot go on, though the game has no outcome."""
        self.score = float(play.game.score)
        """The score as `gain` last found it. It is taken first, so that the gains add up to the whole change."""
        self._frame_skip, self._is_turn_based = frame_skip, play.game.tick is None
        self._stickiness = sticky_actions
        self._dialogs = dialogs
        if sticky_actions:
            self._random = Random(f"sticky {play.board.seed}")  # apart from the game's, so that a recording replays
        self._last: dict[int | None, Action] = {}
        if dialogs == "escape":
            play.run_until_waiting(MOST_COMPUTER_TICKS)
        else:
            self._run_to_a_decision()

    def gain(self) -> float:
        """The change in score since this was last asked."""
        before, self.score = self.score, float(self.play.game.score)
        return self.score - before

    def step(self, action: Action) -> None:
        """One step for a lone agent, who is the first person, or whoever has the turn."""
        if self._stickiness:
            action = self._stuck(None, action)
        self._run(action.first, action.rest)

    def step_players(self, actions: Mapping[int, Action]) -> None:
        """One step in which each of these players acts."""
        if self._stickiness:
            actions = {player: self._stuck(player, each) for player, each in actions.items()}
        self._run({n: each.first for n, each in actions.items()}, {n: each.rest for n, each in actions.items()})

    def outcome_for(self, player: int) -> str | None:
        """The game's outcome, as one player sees it: if it names a winner, all the others have lost."""
        board = self.play.board
        if board.outcome in (None, "tie") or len(self.play.players) == 1 or board.winner is None:
            return board.outcome
        return "win" if board.winner == player else "loss"

    def _stuck(self, player: int | None, action: Action) -> Action:
        if self._random.random() < self._stickiness:
            action = self._last.get(player, action)
        self._last[player] = action
        return action

    def _run(self, first: _Inputs, rest: _Inputs) -> None:
        play, minds_dialogs = self.play, self._dialogs != "escape"
        board, is_turn_based = play.board, self._is_turn_based  # Only an undo, in such a game, makes a new board.
        if not minds_dialogs:  # A game that has stalled may since have come to wait, and is then played on.
            self.truncated = board.ticks >= LAST_TICK or (is_turn_based and not play.waiting)
        if not self.truncated:
            play.step(first)
        if is_turn_based:
            (self._run_to_a_decision if minds_dialogs else self._run_and_escape)()
            return
        for _ in range(self._frame_skip - 1):
            if board.ticks >= LAST_TICK or (minds_dialogs and play.dialog is not None):
                break
            play.step(rest)
        if board.ticks >= LAST_TICK or (minds_dialogs and play.dialog is not None):
            self._run_to_a_decision()

    def _run_and_escape(self) -> None:
        play = self.play
        play.run_until_waiting(min(MOST_COMPUTER_TICKS, LAST_TICK - play.board.ticks))
        if play.dialog is not None and "escape" in play.dialog.keys and play.board.ticks < LAST_TICK:
            play.step("ui.escape")
        self.truncated = not play.waiting or play.board.ticks >= LAST_TICK

    def _run_to_a_decision(self) -> None:
        play, answers = self.play, 0
        for _ in range(min(MOST_COMPUTER_TICKS, LAST_TICK - play.board.ticks)):
            dialog = play.dialog
            if play.board.outcome is not None:
                return
            if dialog is None and (not self._is_turn_based or play.waiting):
                return
            if dialog is None or not dialog.waiting:
                play.step()
            elif self._dialogs == "ask":
                return
            elif (answers := answers + 1) > _MOST_ANSWERS:
                needs = "text" if "text" in dialog.keys else "an answer"
                raise AgeError(
                    f"this game needs {needs} at the dialog {dialog.prompt()!r}: give dialogs='ask', "
                    """and list any text among the actions, as in 'ui.line="Ann"'"""
                )
            else:
                keys = ("escape", "enter", "space") if answers <= _MOST_ESCAPES else ("enter", "space")
                play.step("ui." + next((key for key in keys if key in dialog.keys), "enter"))
        self.truncated = play.board.outcome is None


_Inputs = Input | str | Mapping[int, Input | str | None] | None


def frame_skip_for(play: Playthrough, given: int | None) -> int:
    """As given; or what comes nearest to 15 steps a second."""
    tick = play.game.tick
    if given is not None:
        return check_whole("frame_skip", given, 1)
    return max(1, round(1 / (tick * _STEPS_A_SECOND))) if tick else 1


def outcome_rewards(given: float | Mapping[str, float]) -> dict[str, float]:
    """The reward for each outcome. One number is what a win earns and a loss costs."""
    if not isinstance(given, Mapping):
        given = {"win": check_setting("outcome_reward", given), "loss": -given}
    if unknown := given.keys() - {"win", "loss", "tie"}:
        raise UsageError(f"outcome_reward has {unknown.pop()!r}, but an outcome is 'win', 'loss' or 'tie'")
    return {name: check_setting("outcome_reward", given.get(name, 0)) for name in ("win", "loss", "tie")}
