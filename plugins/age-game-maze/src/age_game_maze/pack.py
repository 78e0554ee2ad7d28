"""The ghosts through one life: when they leave the pen, and when their mode changes."""

from __future__ import annotations

from dataclasses import dataclass

from age_core import Board, Entity
from age_game_maze import sounds
from age_game_maze.ghosts import CHARACTERS, FRIGHTENED, RECOVERING, Character, Mode, blueprint
from age_game_maze.layout import LEFT, TILE
from age_game_maze.levels import Level
from age_game_maze.timing import SECOND

_SCATTER, _CHASE = 7 * SECOND, 20 * SECOND
_WARNING, _FLASH = 2 * SECOND, SECOND // 5
_FIRST_BOUNTY = 200


@dataclass
class Ghost:
    character: Character
    entity: Entity
    mode: Mode = "scatter"


class Pack:
    def __init__(self, board: Board, level: Level) -> None:
        self._board, self._level = board, level
        self._clock = 0  # it stands while they are frightened
        self.fright_left = 0
        self._bounty = _FIRST_BOUNTY
        self.ghosts = [Ghost(each, board.add(blueprint(each, "scatter", level), each.start)) for each in CHARACTERS]
        for order, ghost in enumerate(self.ghosts):
            ghost.entity.data["rest"] = order * level.ticks_between_ghosts

    def advance(self) -> None:
        """By one tick."""
        for ghost in self.ghosts:
            ghost.entity.data["rest"] = max(0, ghost.entity.data["rest"] - 1)
        if self.fright_left:
            self.fright_left -= 1
            self._recover()
            return
        self._clock += 1
        for ghost in self._in("chase" if self._mode == "scatter" else "scatter"):
            self._change(ghost, self._mode)
            _turn_round(ghost.entity)

    def frighten(self) -> None:
        self.fright_left, self._bounty = self._level.fright_ticks, _FIRST_BOUNTY
        for ghost in self._in("scatter", "chase", "frightened"):
            self._change(ghost, "frightened")
            _turn_round(ghost.entity)

    def eat(self, entity: Entity) -> int:
        """The points for it; or 0, if it is not frightened."""
        for ghost in self._in("frightened"):
            if ghost.entity is entity:
                self._board.move(entity, (-((entity.x - LEFT) % TILE[0]), 0))  # `chase` lays its tiles from here
                self._change(ghost, "eaten")
                self._bounty *= 2
                return self._bounty // 2
        return 0

    def revive(self, entity: Entity) -> None:
        for ghost in self._in("eaten"):
            if ghost.entity is entity:
                entity.data.update(heading=(0, 0), rest=SECOND)
                self._change(ghost, self._mode)

    @property
    def _mode(self) -> Mode:
        return "scatter" if self._clock % (_SCATTER + _CHASE) < _SCATTER else "chase"

    def _recover(self) -> None:
        if 0 < self.fright_left <= _WARNING and self.fright_left % (2 * _FLASH) == 0 and self._in("frightened"):
            self._board.cue(sounds.RECOVERING)
        for ghost in self._in("frightened"):
            if not self.fright_left:
                self._change(ghost, self._mode)  # with no turn, which would be into the face of whoever is after it
            elif self.fright_left <= _WARNING and self.fright_left % _FLASH == 0:
                self._board.reshape(ghost.entity, FRIGHTENED if self.fright_left // _FLASH % 2 else RECOVERING)

    def _in(self, *modes: Mode) -> list[Ghost]:
        return [each for each in self.ghosts if each.mode in modes and each.entity.alive]

    def _change(self, ghost: Ghost, mode: Mode) -> None:
        ghost.mode = mode
        self._board.become(ghost.entity, blueprint(ghost.character, mode, self._level))


def _turn_round(entity: Entity) -> None:
    dx, dy = entity.data.get("heading", (0, 0))
    entity.data["heading"] = -dx, -dy
