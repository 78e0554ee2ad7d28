"""The exported board: the model's, with the installed plugins and a way to play."""

from __future__ import annotations

import warnings
from collections.abc import Mapping

from age_core.model.base_board import BaseBoard
from age_core.model.controls import Control
from age_core.model.display import Status
from age_core.model.factory import BehaviourFactory
from age_core.model.limits import PLAY_HEIGHT, PLAY_WIDTH, Point
from age_core.model.memory import BEST, Memory
from age_core.model.names import Names
from age_core.plugins.editions import edition_to_play
from age_core.plugins.registry import Registry, installed


class Board(BaseBoard):
    """Entities, the rules between them, and the clock that they move by.

    Behaviours are looked up in `registry`, or among the installed plugins if there is none.
    """

    def __init__(
        self,
        border: str = "solid",
        size: Point = (PLAY_WIDTH, PLAY_HEIGHT),
        seed: int = 0,
        *,
        registry: Registry | None = None,
        _factory: BehaviourFactory | None = None,
        _status: Status = tuple,
        _memory: Memory | None = None,
        _game: object = None,
        _edition: int | None = None,
    ) -> None:
        self._played_by = _game
        self._registry = registry or installed()
        factory = _factory or BehaviourFactory(self._registry._resolver(), Names(_warn))
        super().__init__(border, size, seed, factory, _status, _memory or Memory(), edition_to_play(_edition))

    def recall_best(self) -> float | None:
        """The best result of earlier plays in the game's `mode`, or None: a score; or for a race, seconds or moves."""
        best: float | None = self._game_memory.recall(f"{BEST}{getattr(self._played_by, 'mode', '')}", None)
        return best

    def go(
        self, *, tick: float | None = 0.5, controls: Mapping[str, Control] | None = None, view: str | None = None
    ) -> None:
        """Play this board in the terminal until it ends or the player quits.

        With no `controls`, the arrow keys are the actions `left`, `right`, `up` and `down`, and space is `fire`.
        """
        from age_core.local.play import play_board

        play_board(self, self._registry, tick, controls, view)


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)  # past the names and the board, to the program's own line
