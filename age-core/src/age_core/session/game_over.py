"""How one game has come out: its result, its rank, and the screen that shows them."""

from __future__ import annotations

from collections.abc import Callable

from age_core.drawing.frame import Frame, printable
from age_core.engine.input.players import Players
from age_core.session import overlays, screens
from age_core.session.keymap import Keymap
from age_core.session.store import Store, Unranked, keeps_score, score_of
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import Recording


class GameOver:
    def __init__(self, playthrough: Playthrough, recorder: Recorder) -> None:
        self.is_entered = False  # in the store, which must happen only once
        self.box_is_away = False
        self._playthrough = playthrough
        self._recorder = recorder
        self._standing = ""

    @property
    def _players(self) -> Players:
        return self._playthrough.board._simulation.players  # an undo makes a new board

    def result(self) -> list[str]:
        has_verdict = len(self._players.all) > 1 and self._playthrough.board.outcome is not None
        return [printable(line) for line in self._own_result() or [self._verdict()] * has_verdict]

    def rank(self, recording: Recording, store: Store, warn: Callable[[str], object]) -> None:
        with self._recorder:
            try:
                score = score_of(self._playthrough.game, self._players, recording)
            except Unranked as reason:
                warn(f"the game is not ranked: {reason}")
                score = None
        rank = store.finish(recording, score)
        people = sum(not each.is_computer for each in self._players.all)
        has_no_points = score and score.ranks_by == "score" and not score.points
        if has_no_points and (people > 1 or not keeps_score(self._playthrough.game)):
            rank = None  # the win is listed, but its winner should not be told "Rank 5 of 5"
        self._standing = "Practice: not ranked" if recording.practice else screens.rank_in_words(rank)

    def screen(self, frame: Frame, keymap: Keymap) -> Frame:
        if self.box_is_away:
            return screens.end_caption(frame, self._verdict(), keymap)
        if self._playthrough.game.play_again:
            outcome = self._playthrough.board.outcome
            return screens.end_screen(frame, outcome, self._verdict(), self._own_result(), self._standing, keymap)
        words = [self._verdict() if len(self._players.all) > 1 else "", self._standing]
        return overlays.with_top_edge(frame, ". ".join(filter(None, words))) if any(words) else frame

    def _own_result(self) -> list[str]:
        with self._recorder:
            return [str(line) for line in self._playthrough.game.result()]

    def _verdict(self) -> str:
        board = self._playthrough.board
        return screens.verdict(board.outcome, board._simulation.winner, self._players.all)
