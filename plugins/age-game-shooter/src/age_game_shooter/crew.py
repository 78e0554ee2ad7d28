"""One pilot or two. They share a score, and the game goes on while either can fly."""

import age_sound as sound
from age_core import Board, Entity, Event
from age_game_shooter.effects import EXPLOSION
from age_game_shooter.pilot import Pilot
from age_game_shooter.ship import POWER_UPS, SHIELD, SHIP, SHIP_OF_REVISION_1, SHIPS_FOR_TWO, SHOTS
from age_game_shooter.tally import Tally, TallyForTwo

_COLUMN = 4
_POWER_UP_POINTS = 100


class Crew:
    def __init__(self, board: Board, tally: Tally, revision: int) -> None:
        self._board, self._tally = board, tally
        board.declare(SHIELD, EXPLOSION, *SHOTS, *POWER_UPS.values())
        if isinstance(tally, TallyForTwo):
            self.pilots = [
                Pilot(board, tally, SHIPS_FOR_TWO[0], (_COLUMN, 4), player=1),
                Pilot(board, tally.second, SHIPS_FOR_TWO[1], (_COLUMN, 13), player=2),
            ]
        else:
            self.pilots = [Pilot(board, tally, SHIP_OF_REVISION_1 if revision < 2 else SHIP, (_COLUMN, 8))]

    def _pilot_of(self, ship: Entity) -> Pilot:
        """A ship that a mod has made may have no player, and is then the first pilot's."""
        return self.pilots[(ship.player or 1) - 1]

    def hurt(self, ship: Entity) -> bool:
        """Returns False if the ship was safe."""
        was_hurt = self._pilot_of(ship).hurt()
        self._lose_if_all_are_out()
        return was_hurt

    def collect(self, event: Event) -> None:
        self._pilot_of(event.first).collect(event)
        self._tally.score += _POWER_UP_POINTS

    def regroup(self) -> None:
        """Bring back a pilot who is out."""
        if not all(each.is_out for each in self.pilots):
            for pilot in self.pilots:
                if pilot.is_out:
                    pilot.rejoin()

    def update(self) -> None:
        for pilot in self.pilots:
            if pilot.is_out and len(self.pilots) > 1:
                pilot.withdraw()
            else:
                pilot.update()
        self._lose_if_all_are_out()

    def _lose_if_all_are_out(self) -> None:
        if all(each.is_out for each in self.pilots) and self._board.outcome is None:
            self._board.cue(sound.LOSE)
            self._board.lose()
