"""The entities that show a match. They only show it, so play goes on whatever becomes of them."""

from collections import deque

from age_core import Blueprint, Board, Shape
from age_game_pig.die_picture import die_picture
from age_game_pig.rules import Match, Move
from age_game_pig.score_pictures import MOVES_SHOWN, bars_picture, beside_a_score, moves_picture, turn_picture

_PLACES = {"die": (1, 1), "turn": (25, 1), "moves": (52, 1), "bars": (1, 11)}
_ON_A_PHONE = {"throw": (0, 1, 50, 9), "names": (1, 12, 13, 7), "scores": (66, 12, 12, 7), "moves": (51, 1, 27, 9)}


class Panels:
    def __init__(self, board: Board, match: Match) -> None:
        self._board = board
        self._match = match
        board.set_panels(_ON_A_PHONE)
        self._moves: deque[Move] = deque(maxlen=MOVES_SHOWN)
        self._entities = {
            tag: board.add(Blueprint(tag, shape), at=_PLACES[tag]) for tag, shape in self._pictures().items()
        }

    def show(self, move: Move) -> None:
        """Catch up with a move that has just been made."""
        self._moves.append(move)
        for tag, shape in self._pictures().items():
            entity = self._entities[tag]
            if entity.alive and shape != entity.shape:
                self._board.reshape(entity, shape)

    def place_for_points(self, seat: int) -> tuple[int, int]:
        (left, top), (x, y) = _PLACES["bars"], beside_a_score(self._match, seat)
        return left + x, top + y

    def _pictures(self) -> dict[str, Shape]:
        match = self._match
        return {
            "die": die_picture(match.die),
            "turn": turn_picture(match),
            "moves": moves_picture(match, self._moves),
            "bars": bars_picture(match),
        }
