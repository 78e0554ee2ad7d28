"""Let copies of a game take turns with what they cannot help sharing: its modules, and the generator of `random`.

Each copy has a `Share`, and runs inside `with share:`. When one runs after another, the state that the other has left
in the modules is noted, and its own is put back. Nearly always nothing has changed, and then that is only a check.
"""

from __future__ import annotations

import functools
import importlib
import sys
from types import ModuleType
from typing import Any

from age_core.constants import constant
from age_core.games.finding import GameSource, game_in_file
from age_core.games.game import Game
from age_core.games.neighbours import Neighbours
from age_core.games.start import Dice, global_dice, set_global_dice
from age_core.plugins.registry import Registry
from age_core.timeline.copier.module_state import ModuleState

Load = dict[str, ModuleType]
"""The modules that came of loading a game once, while those of another load are in their place."""


@constant
class Share:
    def __init__(self, state: ModuleState, load: Load, turn: list[Share], dice: Dice | None) -> None:
        self.state, self.load = state, load
        self.dice = dice
        """A copy's own state of the global generators. With None it uses them as they are, as the original does."""
        self._turn = turn  # It holds the share whose state is in the modules, and all the copies have the same list.
        self._programs_dice: Dice = ()

    @classmethod
    def first(cls, game: type[Game], registry: Registry) -> Share:
        """The share of a game that has no copies yet."""
        latest = _latest_state(game, registry)  # type: ignore[arg-type]
        latest[0] = latest[0].refreshed()
        share = cls(latest[0], {}, [], None)
        share._turn.append(share)
        return share

    def refreshed(self) -> ModuleState:
        """How the modules now stand. It must be this share's turn."""
        self.state = self.state.refreshed()
        return self.state

    def frozen(self) -> Share:
        """A share of how things now stand, for a checkpoint."""
        return self.with_dice((self.dice or global_dice()) if self.refreshed().uses_global_dice else None)

    def with_dice(self, dice: Dice | None) -> Share:
        """Another share of the same state."""
        return Share(self.state, self.load, self._turn, dice if self.state.uses_global_dice else None)

    @property
    def has_the_turn(self) -> bool:
        return self._turn[0] is self

    def take_turn(self, neighbours: Neighbours | None) -> tuple[str, str]:
        """Put this share's state in the modules. Return the name of a global that changed, and any doubt about that."""
        last, self._turn[0] = self._turn[0], self
        now = last.refreshed()
        if last.load is not self.load:
            last._put_away(neighbours)
            sys.modules.update(self.load)
            now = self.state.refreshed()
        if now is self.state:
            return "", ""
        return self.state.put_back(), self.state.doubt_about_going_back(now)

    def load_afresh(self, source: GameSource) -> None:
        """Give this share modules of its own, by running the game's file or package again. It must be its turn."""
        self._put_away(source.neighbours)
        self.load, game = {}, self.state.game
        with self:
            if source.neighbours and source.path:
                game = game_in_file(source.path)
            else:
                game = getattr(importlib.import_module(game.__module__), game.__qualname__)
            self.state = ModuleState(game, self.state.registry)

    def _put_away(self, neighbours: Neighbours | None) -> None:
        """Take the modules of this share's load out of `sys.modules`."""
        self.load.update(neighbours.put_away() if neighbours else {})
        loaded = [] if neighbours else list(sys.modules)
        names = [name for name in loaded if name.partition(".")[0] in self.state.packages]
        self.load.update({name: sys.modules.pop(name) for name in {*names, *self.state.own_imports()}})

    def __enter__(self) -> None:
        if self.dice is not None:  # The program's own state is kept apart, or a bot would draw the same numbers again.
            self._programs_dice = global_dice()
            set_global_dice(self.dice)

    def __exit__(self, *_: Any) -> None:
        if self.dice is not None:
            self.dice = global_dice()
            set_global_dice(self._programs_dice)


@functools.lru_cache(maxsize=8)
def _latest_state(game: Any, registry: Registry) -> list[ModuleState]:
    return [ModuleState(game, registry)]
