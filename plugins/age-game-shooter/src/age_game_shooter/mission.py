"""The course of a game: five waves, and then the boss."""

from collections import Counter, deque

import age_fx as fx
from age_core import Board, Event
from age_game_shooter import music, sounds
from age_game_shooter.boss import Boss
from age_game_shooter.crew import Crew
from age_game_shooter.difficulty import Difficulty
from age_game_shooter.effects import EXPLOSION, banner
from age_game_shooter.fleet import fleet
from age_game_shooter.placing import add_if_it_fits
from age_game_shooter.rules import POINTS, add_rules
from age_game_shooter.ship import POWER_UPS
from age_game_shooter.sky import CLOUDS, add_stars
from age_game_shooter.tally import Tally
from age_game_shooter.timing import BOSS_WAVE, SECOND
from age_game_shooter.variation import varied
from age_game_shooter.waves import SUPPLIES, WAVES, Entry

_LULL = 2 * SECOND
_PATIENCE = 12 * SECOND
"""How long a wave waits for the last of its enemies to go."""
_CROWD = 400
"""More entities than the game ever has, unless a mod makes them breed."""
_LIFE_BONUS = 1000
_SHARED_KEYS = "1: WASD, SPACE fires.   2: arrows, ENTER fires.   If held keys clash, tap them."
_ADVICE_LINE = 2


class Mission:
    def __init__(self, board: Board, tally: Tally, difficulty: Difficulty, revision: int) -> None:
        self._board, self._tally = board, tally
        self._kinds = {**fleet(difficulty), **POWER_UPS, "big cloud": CLOUDS[0], "small cloud": CLOUDS[1]}
        self._supplies = deque(SUPPLIES)
        self._coming: deque[Entry] = deque()
        self._began = self._last_entered = 0
        self.won = False

        board.declare(*self._kinds.values())
        add_stars(board)
        # All at once, so that a seed's waves depend neither on how the game goes nor on where it starts.
        self._waves = [
            wave.entries if revision < 2 else varied(wave, board.random, self._kinds, board.size[1]) for wave in WAVES
        ]
        self.crew = Crew(board, tally, revision)
        self._is_for_two = len(self.crew.pilots) > 1
        self._boss = Boss(board, difficulty._replace(armour=difficulty.armour * len(self.crew.pilots)))
        add_rules(board)
        board.on("struck", self._on_struck)
        board.on("crashed", lambda event: self.crew.hurt(event.first))
        board.on("collected", self.crew.collect)
        board.on("destroyed", self._on_destroyed)
        board.on("spawned", self._on_fired, tag="shot")
        board.every(1, self._update)
        self._begin_wave()
        self._offer_keys()

    @property
    def advice(self) -> str:
        if self._board.key_lines:
            return _SHARED_KEYS
        if self._tally.wave < BOSS_WAVE:
            return WAVES[self._tally.wave - 1].advice
        return "The core is bare: finish it!" if self._boss.exposed else "Its hull is too thick. Shoot both cannons."

    @property
    def next_regrouping(self) -> str:
        """When a pilot who is out will be back, or "" if never."""
        if self._board.outcome is not None or self._boss.exposed or self.won:
            return ""
        return "after this wave" if self._tally.wave < BOSS_WAVE else "when the core is bare"

    def _begin_wave(self) -> None:
        self.crew.regroup()
        number = self._tally.wave
        self._began = self._board.ticks + _LULL
        self._board.cue(music.BATTLE if number == BOSS_WAVE else music.FLIGHT)
        self._board.cue(sounds.ALARM if number == BOSS_WAVE else sounds.NEW_WAVE)
        if number == BOSS_WAVE:
            self._announce("!!  WARNING: MOTHERSHIP  !!", "bright_red")
            self._board.every(15 * SECOND, self._supply)
        else:
            wave = WAVES[number - 1]
            self._announce(f"==  WAVE {number}: {wave.title.upper()}  ==")
            self._coming = deque(self._waves[number - 1])

    def _announce(self, text: str, colour: str = "bright_white") -> None:
        add_if_it_fits(self._board, banner(text, colour), ((self._board.size[0] - len(text)) // 2, 4))

    def _enter(self, kind: str, row: int) -> None:
        width, rows = self._board.size
        add_if_it_fits(self._board, self._kinds[kind], (width - 1, row))
        if self._is_for_two and kind in POWER_UPS:  # one each, too far apart for one ship to take both in passing
            add_if_it_fits(self._board, self._kinds[kind], (width - 1, 1 + (row + 8) % (rows - 2)))

    def _supply(self) -> None:
        self._enter(*self._supplies[0])
        self._supplies.rotate(-1)

    def _update(self) -> None:
        self._thin_the_crowd()
        self.crew.update()
        if self._tally.wave < BOSS_WAVE:
            self._run_wave()
        elif self._board.ticks >= self._began:
            self._run_boss()
        self._offer_keys()

    def _offer_keys(self) -> None:
        """Two pilots see their keys in place of the advice in the first wave, and later while either is not firing."""
        if self._is_for_two:
            is_needed = self._tally.wave == 1 or not all(each.firing or each.is_out for each in self.crew.pilots)
            self._board.key_lines = (_ADVICE_LINE,) if is_needed else ()

    def _run_boss(self) -> None:
        boss, was_exposed = self._boss, self._boss.exposed
        boss.update()
        if boss.exposed and not was_exposed:
            self.crew.regroup()
        if boss.beaten and not self.won:
            self.won = True
            for pilot in self.crew.pilots:
                pilot.immune = True
                self._tally.score += _LIFE_BONUS * pilot.reserves.lives

    def _run_wave(self) -> None:
        board, coming = self._board, self._coming
        while coming and board.ticks >= self._began + round(coming[0].second * SECOND):
            _, kind, row = coming.popleft()
            self._enter(kind, row)
            self._last_entered = board.ticks
        if coming:
            return
        if board.ticks > self._last_entered + _PATIENCE or not (board.find("enemy") or board.find("asteroid")):
            self._tally.wave += 1
            self._begin_wave()

    def _thin_the_crowd(self) -> None:
        entities = self._board.entities
        if len(entities) > _CROWD:
            counts = Counter(each.tag for each in entities)
            for tag, count in counts.items():
                if count > (share := _CROWD // len(counts)):
                    for each in self._board.find(tag)[share:]:
                        self._board.remove(each)

    def _on_struck(self, event: Event) -> None:
        hazard = event.second
        if self.crew.hurt(event.first):
            self._board.remove(hazard)  # not destroyed: ramming earns nothing
            add_if_it_fits(self._board, EXPLOSION, (hazard.x - 1, hazard.y - 1))

    def _on_fired(self, event: Event) -> None:
        if len(event.first.cells) > 1:  # The two short shots of a spread leave with a long one.
            self._board.cue(sounds.SHOT, to=event.second.player)

    def _on_destroyed(self, event: Event) -> None:
        if heard := sounds.DESTROYED.get(event.first.tag):
            self._board.cue(heard)
        if points := POINTS.get(event.first.tag, 0) * int(event.first.blueprint.health):
            self._tally.score += points
            self._board.cue(fx.rising_text(points, event.first, colour="white", rows=2, seconds=0.6, delay=0.2))
