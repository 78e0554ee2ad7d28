"""What this machine has kept of a game, for a plugin such as a launcher."""

from __future__ import annotations

from collections.abc import Mapping

from age_core.engine.input.controls import Control
from age_core.engine.input.players import Players
from age_core.games.finding import GameLike, find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries
from age_core.local.settings_file import read_settings
from age_core.plugins.registry import Registry, installed
from age_core.session.keymap import Keymap
from age_core.session.settings import check_players_name
from age_core.session.store import Score
from age_core.timeline.recording import Recording


def saved_game(game: GameLike, *, registry: Registry | None = None) -> Recording | None:
    """The game that `age play --resume` would go on with, if there is one."""
    return _store(game, registry).load()


def best_scores(game: GameLike, *, registry: Registry | None = None) -> list[Score]:
    """A game's best result in each of its modes."""
    return _store(game, registry).best_scores()


def controls_in_force(game: str, controls: Mapping[str, Control]) -> Mapping[str, Control]:
    """A game's controls, with any keys that the player's settings give them. The game need not be installed."""
    return Keymap(game, controls, Players().all, read_settings()).controls


def effects_in_force() -> bool:
    """Whether the player's settings let effects be shown."""
    return read_settings().effects


def name_in_force(given: str = "") -> str:
    """The name that is `given`, tidied; or else the one in the settings. One that cannot be shown raises `AgeError`."""
    return check_players_name(given) if given else read_settings().name


def _store(game: GameLike, registry: Registry | None) -> FileStore:
    return FileStore(find_game(game, registry or installed()), RecordingSeries(None))
