"""AGE: an engine for ASCII-art games in the terminal. What this module exports is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from age_core.constants import constant
from age_core.drawing.characters import has_doubtful_width
from age_core.drawing.colours import COLOURS, rgb_of, split_colour
from age_core.drawing.frame import Frame, harmless
from age_core.drawing.screen import Screen, Text
from age_core.drawing.shapes import Shape, art, bitmap, char, label, rect
from age_core.engine.board import Board, BoardFacts
from age_core.engine.cues import Effect, Sound
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import Dialog
from age_core.engine.input.players import Input, Player
from age_core.engine.tick import Movement, Response, SpawnRule, Tick
from age_core.engine.world.blueprints import Behaviour, Blueprint, movement, response, spawn_rule
from age_core.engine.world.collisions import Contact, Hit
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import Event, Handle, Timer
from age_core.errors import AgeError, UsageError
from age_core.games.game import Game
from age_core.games.options import Option, TextFile, declared_options, option
from age_core.limits import check_number, check_point, check_speed, check_whole
from age_core.plugins.hookspecs import hookimpl
from age_core.plugins.protocols import Bot, Command, KeyEvent, LineView, Speaker, View
from age_core.plugins.registry import Offer, Registry
from age_core.version import __version__

if TYPE_CHECKING:
    from age_core.cli.dispatch import run_command
    from age_core.cli.game_arguments import add_setup_arguments
    from age_core.cli.play_command import PlayCommand
    from age_core.local.audio import Audio
    from age_core.local.lookups import best_scores, controls_in_force, effects_in_force, name_in_force, saved_game
    from age_core.local.views import open_view
    from age_core.session.overlays import with_box, with_text
    from age_core.session.replay_session import ReplaySession
    from age_core.session.session import Session
    from age_core.session.store import Score, Store
    from age_core.timeline.playthrough import Playthrough
    from age_core.timeline.recording import Recording
else:
    # These bring mods, JSON and more with them, and `age list` needs none of it.
    _IMPORTED_ON_FIRST_USE = {
        "Audio": "local.audio",
        "PlayCommand": "cli.play_command",
        "Playthrough": "timeline.playthrough",
        "Recording": "timeline.recording",
        "ReplaySession": "session.replay_session",
        "Score": "session.store",
        "Session": "session.session",
        "Store": "session.store",
        "add_setup_arguments": "cli.game_arguments",
        "best_scores": "local.lookups",
        "controls_in_force": "local.lookups",
        "effects_in_force": "local.lookups",
        "name_in_force": "local.lookups",
        "open_view": "local.views",
        "run_command": "cli.dispatch",
        "saved_game": "local.lookups",
        "with_box": "session.overlays",
        "with_text": "session.overlays",
    }

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_IMPORTED_ON_FIRST_USE[name]}"), name)


__all__ = [
    "COLOURS", "AgeError", "Audio", "Behaviour", "Blueprint", "Board", "BoardFacts", "Bot", "Command", "Contact",
    "Control", "Dialog", "Effect", "Entity", "Event", "Frame", "Game", "Handle", "Hit", "Input", "KeyEvent", "LineView",
    "Movement", "Offer", "Option", "PlayCommand", "Player", "Playthrough", "Recording", "Registry", "ReplaySession",
    "Response", "Score", "Screen", "Session", "Shape", "Sound", "SpawnRule", "Speaker", "Store", "Text", "TextFile",
    "Tick", "Timer", "UsageError", "View", "__version__", "add_setup_arguments", "art", "best_scores", "bitmap", "char",
    "check_number", "check_point", "check_speed", "check_whole", "constant", "controls_in_force", "declared_options",
    "effects_in_force", "harmless", "has_doubtful_width", "hookimpl", "label", "movement", "name_in_force",
    "open_view", "option", "rect", "response", "rgb_of", "run_command", "saved_game", "spawn_rule", "split_colour",
    "with_box", "with_text",
]  # fmt: skip
