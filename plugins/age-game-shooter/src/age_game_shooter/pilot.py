"""What happens to one ship: hits, lives, the shield and power-ups."""

import age_fx as fx
import age_sound as sound
from age_core import Blueprint, Board, Event
from age_game_shooter import sounds
from age_game_shooter.effects import EXPLOSION
from age_game_shooter.placing import add_if_it_fits
from age_game_shooter.ship import SHIELD
from age_game_shooter.tally import Reserves, Tally
from age_game_shooter.timing import SECOND

_FULL_SHIELD = 3
_SAFE_TICKS = 2 * SECOND
_WEAPON_TICKS = 30 * SECOND
_WEAPONS = ("spread", "rapid")
_SHIELD_SPARKS = ("bright_white", "bright_cyan", "cyan")


class Pilot:
    def __init__(
        self,
        board: Board,
        reserves: Tally | Reserves,
        ship: Blueprint,
        start: tuple[int, int],
        player: int | None = None,
    ) -> None:
        self._board, self._blueprint, self._start = board, ship, start
        self.reserves, self.player = reserves, player
        self._safe_until = 0
        self.immune = False
        self._ship = board.add(ship, start, player=player)
        self._shield = add_if_it_fits(board, SHIELD, start)

    @property
    def is_out(self) -> bool:
        return self.reserves.lives <= 0

    @property
    def firing(self) -> bool:
        return bool(self._ship.data.get("firing"))

    @property
    def weapon(self) -> str:
        now, ends, parts = self._board.ticks, self._ship.data, []
        for name in _WEAPONS:
            if (left := ends.get(name, 0) - now) > 0:
                parts.append(f"{name} {left // SECOND + 1}s")
        return " + ".join(parts) or "single"

    def collect(self, event: Event) -> None:
        tag = event.second.tag
        self._board.cue(sounds.POWER_UP, to=self.player)
        self._board.cue(fx.burst(event.second, count=16, colours="bright_green", characters="+·", seconds=0.35))
        if tag in _WEAPONS:
            event.first.data[tag] = self._board.ticks + _WEAPON_TICKS
        else:
            self.reserves.shield = min(self.reserves.shield + 1, _FULL_SHIELD)

    def hurt(self) -> bool:
        """Take a hit on the shield, or lose a life. Returns False if the ship was safe."""
        board, reserves, ship = self._board, self.reserves, self._ship
        if self.immune or self.is_out or board.ticks < self._safe_until:
            return False
        self._safe_until = board.ticks + _SAFE_TICKS
        if reserves.shield:
            reserves.shield -= 1
            board.cue(sounds.SHIELD_HIT, to=self.player)
            board.cue(fx.burst(ship, count=20, radius=7, colours=_SHIELD_SPARKS, characters="+·", seconds=0.35))
            return True
        reserves.lives -= 1
        board.cue(sound.EXPLOSION)
        board.cue(sound.HURT, to=self.player)
        board.cue(fx.burst(ship, count=40, radius=14, seconds=0.7))
        board.cue(fx.shake())
        add_if_it_fits(board, EXPLOSION, (ship.x + 1, ship.y))
        return True

    def withdraw(self) -> None:
        """Take the ship away, so that it neither fires nor draws fire while the other pilot flies on."""
        for each in (self._ship, self._shield):
            if each is not None and each.alive:
                self._board.remove(each)

    def rejoin(self) -> None:
        """Come back with one life and no power-ups."""
        self.reserves.lives = 1
        self._safe_until = self._board.ticks + 2 * _SAFE_TICKS  # time to find the keys again
        if ship := add_if_it_fits(self._board, self._blueprint, self._start, self.player):
            ship.data["firing"] = self.firing
            self._ship = ship

    def update(self) -> None:
        board = self._board
        if not self._ship.alive:  # only a mod destroys it
            self.hurt()
            ships = [each for each in board.find("ship") if each.player == self.player]
            if ship := ships[0] if ships else add_if_it_fits(board, self._blueprint, self._start, self.player):
                ship.data.update(self._ship.data)
                self._ship = ship
        ship, shield = self._ship, self._shield
        safe_for = self._safe_until - board.ticks
        ship.visible = not self.is_out and (safe_for <= 0 or safe_for % 4 != 1)
        if shield is None or not shield.alive:
            self._shield = add_if_it_fits(board, SHIELD, (ship.x, ship.y))
            return
        shield.visible = self.reserves.shield > 0
        if shield.visible and (shield.x, shield.y) != (ship.x, ship.y):
            board.move(shield, (ship.x - shield.x, ship.y - shield.y))
