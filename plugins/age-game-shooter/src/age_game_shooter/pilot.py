"""What happens to the ship: hits, lives, the shield and power-ups."""

from age_core import Blueprint, Board, Entity, Event
from age_game_shooter.effects import EXPLOSION
from age_game_shooter.ship import POWER_UPS, SHIELD, SHIP, SHOTS
from age_game_shooter.tally import SECOND, Tally

_START = (4, 8)
_FULL_SHIELD = 3
_SAFE_TICKS = 2 * SECOND
_WEAPON_TICKS = 30 * SECOND
_WEAPONS = ("spread", "rapid")


def add_if_it_fits(board: Board, blueprint: Blueprint, at: tuple[int, int]) -> Entity | None:
    """Asteroids block each other, and a mod can make any pair do so."""
    return board.add(blueprint, at) if board.fits(blueprint, at) else None


class Pilot:
    def __init__(self, board: Board, tally: Tally) -> None:
        self._board, self._tally = board, tally
        self._safe_until = 0
        self.immune = False
        board.declare(SHIELD, EXPLOSION, *SHOTS, *POWER_UPS.values())
        self._ship = board.add(SHIP, _START)
        self._shield = add_if_it_fits(board, SHIELD, _START)

    @property
    def firing(self) -> bool:
        return bool(self._ship.data.get("firing"))

    @property
    def weapon(self) -> str:
        left = {name: self._ship.data.get(name, 0) - self._board.ticks for name in _WEAPONS}
        return " + ".join(f"{name} {ticks // SECOND + 1}s" for name, ticks in left.items() if ticks > 0) or "single"

    def collect(self, event: Event) -> None:
        tag = event.second.tag
        if tag in _WEAPONS:
            event.first.data[tag] = self._board.ticks + _WEAPON_TICKS
        else:
            self._tally.shield = min(self._tally.shield + 1, _FULL_SHIELD)
        self._tally.score += 100

    def hurt(self) -> bool:
        """Take a hit on the shield, or lose a life. Returns False if the ship was safe."""
        board, tally, ship = self._board, self._tally, self._ship
        if self.immune or board.ticks < self._safe_until:
            return False
        self._safe_until = board.ticks + _SAFE_TICKS
        if tally.shield:
            tally.shield -= 1
            return True
        tally.lives -= 1
        add_if_it_fits(board, EXPLOSION, (ship.x + 1, ship.y))
        if not tally.lives:
            board.lose()
        return True

    def update(self) -> None:
        board = self._board
        if not self._ship.alive:  # only a mod destroys it
            self.hurt()
            ships = board.find("ship")
            if ship := ships[0] if ships else add_if_it_fits(board, SHIP, _START):
                ship.data.update(self._ship.data)
                self._ship = ship
        ship, shield = self._ship, self._shield
        safe_for = self._safe_until - board.ticks
        ship.visible = self._tally.lives > 0 and (safe_for <= 0 or safe_for % 4 != 1)
        if shield is None or not shield.alive:
            self._shield = add_if_it_fits(board, SHIELD, (ship.x, ship.y))
            return
        shield.visible = self._tally.shield > 0
        if shield.visible and (shield.x, shield.y) != (ship.x, ship.y):
            board.move(shield, (ship.x - shield.x, ship.y - shield.y))
