"""AGE: an engine for ASCII-art games in the terminal. What this module exports is the whole public API."""

from typing import TYPE_CHECKING

from age_core.games.board import Board
from age_core.games.game import Game
from age_core.games.options import TextFile, option
from age_core.model.behaviours import Movement, Response, SpawnRule, Tick
from age_core.model.blueprints import Behaviour, Blueprint, movement, response, spawn_rule
from age_core.model.collisions import Hit
from age_core.model.colours import COLOURS
from age_core.model.controls import Control
from age_core.model.entity import Entity
from age_core.model.errors import AgeError, UsageError
from age_core.model.events import Event, Timer
from age_core.model.frame import Frame
from age_core.model.limits import check_point, check_speed, check_whole
from age_core.model.shapes import Shape, art, bitmap, char, label, rect
from age_core.plugins.hookspecs import hookimpl
from age_core.plugins.protocols import Command, KeyEvent, LineView, View
from age_core.plugins.registry import Offer, Registry
from age_core.version import __version__

if TYPE_CHECKING:
    from age_core.games.playthrough import Playthrough
else:

    def __getattr__(name: str) -> object:
        # It brings mods, recordings and JSON with it, and `age list` needs none of them.
        if name == "Playthrough":
            from age_core.games.playthrough import Playthrough

            return Playthrough
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "COLOURS", "AgeError", "Behaviour", "Blueprint", "Board", "Command", "Control", "Entity", "Event", "Frame", "Game",
    "Hit", "KeyEvent", "LineView", "Movement", "Offer", "Playthrough", "Registry", "Response", "Shape", "SpawnRule",
    "TextFile", "Tick", "Timer", "UsageError", "View", "__version__", "art", "bitmap", "char", "check_point",
    "check_speed", "check_whole", "hookimpl", "label", "movement", "option", "rect", "response", "spawn_rule",
]  # fmt: skip
