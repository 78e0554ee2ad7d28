"""The game is over: its result, its rank, and the screen that shows them."""

from __future__ import annotations

from dataclasses import replace

from age_core.drawing.frame import Frame
from age_core.plugins.protocols import KeyEvent
from age_core.session import overlays, screens
from age_core.session.live_game import LiveGame
from age_core.session.modes.mode import Mode, Wish
from age_core.session.store import Store, Unranked, attributed, keeps_score, score_of
from age_core.session.strokes import Stroke

_SECONDS_OF_QUIET = 1
_SECONDS_OF_EFFECTS = 2
_SECONDS_OF_LAST_LOOK = 1.5


class Ended(Mode):
    """Its `detail` is whether the player has put the box away, to see the board."""

    def enter(self, now: float) -> None:
        self._hammered_at, self._standing = now, ""
        self.live.autosave.forget()
        if self.live.store is not None:
            self._rank(self.live.store)
        if not self.live.plays_again:
            self.due = now + _SECONDS_OF_LAST_LOOK
        elif self.live.cues.running:
            self.due = now + _SECONDS_OF_EFFECTS

    def _rank(self, store: Store) -> None:
        live = self.live
        recording, game, players = live.recorder.recording(), live.playthrough.game, live.players
        people = [player for player in players if not player.is_computer]
        live.earlier_bests()
        with live.recorder:
            try:
                score = score_of(game, players, recording)
                score = score and attributed(score, game, live.timeline.simulation, people, live.guest_seats or ())
            except Unranked as reason:
                live.warnings.append(f"the game is not ranked: {reason}")
                score = None
        rank = store.finish(recording, score)
        has_no_points = score and score.ranks_by == "score" and not score.points
        if has_no_points and (len(people) > 1 or not keeps_score(game)):
            rank = None  # The win is listed, but its winner should not be told "Rank 5 of 5".
        self._standing = "Practice: not ranked" if recording.practice else screens.rank_in_words(rank)

    def understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke:
        stroke = self.live.router.understand(event, player)
        if stroke.is_bound and stroke.pressed:
            # A player may still be hammering the game's own keys, so one of those counts only after a quiet moment.
            last, self._hammered_at = self._hammered_at, now
            if now - last < _SECONDS_OF_QUIET or stroke.key == "r":
                return Stroke(stroke.kind, "")
        return super().understand(event, now, player) if stroke.is_bound else stroke

    def hear(self, stroke: Stroke, now: float, player: int | None) -> Wish:
        if stroke.pressed and self.live.cues.running:
            self.live.cues.keep(lambda _: False)
            return None
        if stroke.pressed in ("tab", "escape") and self.live.playthrough.game.play_again:
            self.detail = not self.detail
        return "again" if stroke.pressed in ("enter", "r") else None

    def wake(self, now: float) -> Wish:
        self.due = None
        self.live.cues.keep(lambda _: False)
        return None if self.live.plays_again else "quit"

    def words(self) -> list[str]:
        return [_verdict(self.live), *_own_result(self.live), *filter(None, [self._standing])]

    def screen(self, frame: Frame) -> Frame:
        live, verdict, keymap = self.live, _verdict(self.live), self.live.router.keymap
        if live.cues.running or live.guest_seats is not None:  # The box waits for the last effects.
            return frame
        if self.detail:
            return screens.end_caption(frame, verdict, keymap)
        if live.playthrough.game.play_again:
            outcome = live.timeline.simulation.outcome
            return screens.end_screen(frame, outcome, verdict, _own_result(live), self._standing, keymap)
        words = [verdict if len(live.timeline.simulation.players.all) > 1 else "", self._standing]
        return overlays.with_top_edge(frame, ". ".join(filter(None, words))) if any(words) else frame


def result_of(live: LiveGame) -> list[str]:
    simulation = live.timeline.simulation
    has_verdict = len(simulation.players.all) > 1 and simulation.outcome is not None
    return _own_result(live) or ([_verdict(live)] if has_verdict else [])


def _own_result(live: LiveGame) -> list[str]:
    with live.recorder:
        return [str(line) for line in live.playthrough.game.result()]


def _verdict(live: LiveGame) -> str:
    simulation = live.timeline.simulation
    players = [replace(player, name=simulation.name_of(player.number)) for player in live.players]
    return screens.verdict(simulation.outcome, simulation.winner, players)
