"""The game in play, which all of a session's modes share: how it starts, and what it keeps in the store."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from age_core.engine.memory import NAME
from age_core.errors import AgeError, UsageError, brief
from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game, random_seed, seconds_a_step
from age_core.games.instances import GameInstance
from age_core.plugins.registry import Registry
from age_core.session.cues import CuePlayer
from age_core.session.curtain import Curtain
from age_core.session.guests import Guests
from age_core.session.router import Router
from age_core.session.settings import Settings, check_players_name
from age_core.session.store import Autosave, Score, Store, best_of
from age_core.timeline.bots import names_a_file, seat_bots
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import Recording
from age_core.timeline.replay import Replay
from age_core.timeline.timeline import Timeline

_SECONDS_OF_REWIND, _TURNS_OF_REWIND = 30, 60
_SECONDS_OF_NOTICE = 5


class LiveGame:
    """It is one game after another of the same kind. `recorder` is the latest's, even if that failed to start."""

    timeline: Timeline
    playthrough: Playthrough
    router: Router
    autosave: Autosave

    def __init__(
        self, game: GameLike, registry: Registry, store: Store | None, settings: Settings, cues: CuePlayer
    ) -> None:
        self.cues, self.is_new = cues, False
        self.recorder, self.guests, self.store = Recorder(), Guests(), store
        self.seed: int | Literal["random"] | None = None
        self.options: Mapping[str, object] | None = None
        self.mods: Sequence[str] = ()
        self.bot_texts: Sequence[str] = ()
        self.tick: float | None = None
        """The seconds that `--tick` gives, in place of the game's."""
        self.guest_seats: frozenset[int] | None = None
        """The players who are at other machines; or None, if the game is not hosted."""
        self.draws_boxes = True
        self.warnings = cues.faults = list[str]()
        self.notice, self.notice_ends = "", 0.0
        self._source = find_game(game, registry)
        self._instance = GameInstance(game) if isinstance(game, Game) else None
        if self._instance is not None:
            self._source = self._source._replace(make=self._instance.fresh)
        self._registry, self._settings = registry, settings
        self._names = {0: settings.name} if settings.name else {}
        self._offered: Mapping[str, object] = {}
        self._bests: Sequence[Score] | None = None
        self._on_crash = None if store is None else store.crash

    @property
    def plays_again(self) -> bool:
        """Friends who have met for a match can always have another. A page, too, has nowhere to close to."""
        return self.playthrough.game.play_again or self.guest_seats is not None or not self.draws_boxes

    @property
    def rewind_span(self) -> int:
        """How many ticks back the game can be wound."""
        game = self.timeline.game
        return (
            _TURNS_OF_REWIND if game.tick is None else max(1, round(_SECONDS_OF_REWIND / (seconds_a_step(game) or 1)))
        )

    @property
    def can_rewind(self) -> bool:
        return self.timeline.history.ticks > 0 and not self.timeline.obstacle_to_replay

    @property
    def offers_rewind(self) -> bool:
        """Where people keep secrets from each other, to try a move and take it back would be a way to look."""
        people = sum(not player.is_computer for player in self.players)
        return self.can_rewind and not (self.timeline.simulation.has_secrets and people > 1)

    def rename(self, names: Mapping[int, str]) -> None:
        """A game that has not begun is set up again, so that it has the names from the start."""
        names = dict.fromkeys(self._names, "") | {number: check_players_name(name) for number, name in names.items()}
        if names != self._names:
            self._names = names
            if self.timeline.history.ticks or self.timeline.start.source.board is not None:
                self._offer_memory(self.timeline.history.ticks + 1)
            else:
                self.start_new(self.timeline.start.seed)

    def start_new(self, same_seed: int | None = None) -> None:
        game, seed = self._source.make(), self.seed if same_seed is None else same_seed
        first = [game]
        if seed is None and hasattr(getattr(game, "seed", None), "__index__"):
            seed = game.seed
        self.recorder, self._bests, self.is_new = Recorder(self._on_crash), None, True
        self.timeline = self.recorder.timeline
        self._offer_memory(0)
        with self.recorder:
            Playthrough(
                self._source._replace(make=lambda: first.pop() if first else self._source.make()),
                seed=random_seed() if seed is None or seed == "random" else seed,
                options=self.options,
                mods=self.mods,
                registry=self._registry,
                _timeline=self.timeline,
            )
        self._take_up()

    def resume(self, recording: Recording, progress: Callable[[float], object] | None) -> None:
        if self.options or self.mods:
            raise AgeError("a game that is resumed has the options and mods of its recording: leave them out")
        if not self.bot_texts and (files := [text for text in recording.bots if names_a_file(text)]):
            raise UsageError(f"a saved game never runs a file by itself: add --bot {brief(files[0])}")
        self.recorder, had_other_bots = Recorder(self._on_crash), [*self.bot_texts] not in ([], recording.bots)
        self.bot_texts = self.bot_texts or recording.bots
        with self.recorder:
            replay = Replay(recording, self._source, self._registry, self.recorder)
            self.timeline = replay.timeline
            self._keep_checkpoints(first=recording.ticks - self.rewind_span)
            replay.run(progress)
        self.recorder.practice = recording.practice or had_other_bots
        self.options, self.mods = replay.options, recording.mods
        self.timeline.history.script()  # It is written now, so that the first save has little to write.
        self.go_on_from(self.timeline)
        if replay.excuse:
            self.notify("An older AGE undid a move wrongly, so this game differs from its save")
            self.warnings.append(f"in the saved game, {replay.excuse}")

    def go_on_from(self, timeline: Timeline) -> None:
        """What came after its tick never happened. The game sees what is remembered now, so it rolls nothing back."""
        self.timeline = self.recorder.timeline = timeline
        ticks = timeline.history.ticks
        timeline.history.memory.forget_after(ticks)
        self._offer_memory(ticks + 1)
        self._take_up()

    def _take_up(self) -> None:
        self.playthrough = self.timeline.owner
        self.seat(self.bot_texts)
        own_tick = self.playthrough.game.tick
        self.period: float | None = None if own_tick is None else self.tick or own_tick
        if self.period is not None and not math.isclose(self.period, own_tick, rel_tol=0.005):
            self.recorder.practice = True
        self.timeline.simulation.asked_to_quit = self.guests.spoke_last = False  # A saved game may have ended on one.
        self.cues.keep(lambda _: False)
        self.cues.shown.clear()
        self._keep_checkpoints()
        self.keep_memory()
        self.notify("")

    def seat(self, texts: Sequence[str]) -> None:
        """Give seats to bots. To the keyboard, the curtain and the scores, each is then as a computer."""
        with self.recorder:
            self.bots = seat_bots(self.timeline, texts)
        self.bot_texts = self.recorder.bots = [*texts]
        seats = self.timeline.simulation.players.all
        calls = {number: seated.call for number, seated in self.bots.items()}
        self.players = [
            replace(seat, is_computer=True, bot=calls[seat.number]) if seat.number in calls else seat for seat in seats
        ]
        self.recorder.practice |= bool(calls) and all(seat.is_computer for seat in self.players)
        self.router = Router(self.playthrough, self._settings, self.players)
        self.curtain = Curtain(self.timeline.simulation, self.players, self.playthrough.game.tick is None)

    def _keep_checkpoints(self, first: int = 0) -> None:
        if not self.timeline.obstacle_to_replay:
            most = 64 if self.timeline.game.tick is None else 16  # An undo may go back further than a rewind.
            self.timeline.checkpoints.keep(max(10, self.rewind_span // 2), most, first)

    def notify(self, notice: str) -> None:
        self.notice = notice
        self.notice_ends = self.timeline.simulation.ticks + (_SECONDS_OF_NOTICE / self.period if self.period else 1)

    def save(self, *, last: bool = False) -> None:
        self.autosave.save(self.recorder, last=last)

    def close(self) -> None:
        if self._instance is not None:
            self._instance.put_down()
            self._instance = None

    # What the game remembers

    def _offer_memory(self, tick: int) -> None:
        self._offered = {} if self.store is None else self.store.recall()
        names = {f"{NAME}{number}": name for number, name in self._names.items()}
        self.timeline.history.memory.offer(tick, {**self._offered, **names}, self._find_best)

    def _find_best(self) -> float | None:
        timeline = self.timeline
        seats = timeline.is_begun and (
            self.players if timeline.owner is getattr(self, "playthrough", None) else timeline.simulation.players.all
        )
        return best_of(self.earlier_bests(), timeline.game, seats) if seats else None

    def earlier_bests(self) -> Sequence[Score]:
        """Call it before a result is entered, so that the game can still ask what there was to beat."""
        if self._bests is None:
            self._bests = () if self.store is None else self.store.best_scores()
        return self._bests

    def renew_memory(self) -> None:
        """Before a tick, let the game see what another window has remembered."""
        if self.store is not None and self.store.recall() is not self._offered:
            self._offer_memory(self.timeline.history.ticks + 1)

    def keep_memory(self) -> None:
        memory = self.timeline.history.memory
        if memory.unsaved:
            values, memory.unsaved = memory.unsaved, {}
            if self.store is not None:
                self.store.remember(values)
