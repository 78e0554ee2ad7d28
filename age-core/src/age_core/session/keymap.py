"""A game's keys with the player's settings applied: which player's action each is, or which command of the engine's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from age_core.engine.input.controls import TEXT, Control, actions_by_key, with_keys
from age_core.engine.input.players import Player, check_keys
from age_core.errors import AgeError, UsageError, unknown
from age_core.plugins.protocols import KeyEvent
from age_core.session.settings import Settings
from age_core.session.strokes import split_key, understand

# For a game that has taken the pause key and Escape too.
_SPARE_PAUSE_KEYS = ("ctrl+p", "f9", "f8", "f7")
_MUTE_KEYS = ("m", "s", "f6", "f5")  # It is the first that the settings have not given to another command.


class Keymap:
    def __init__(
        self, title: str, controls: Mapping[str, Control], players: Sequence[Player], settings: Settings
    ) -> None:
        self.commands = {key: command for command, keys in settings.engine_keys.items() for key in keys}
        try:
            self.controls = _rebound_controls(controls, settings.keys.get(title.lower(), {}))
            self.players = _rebound_players(players, controls, settings.player_keys.get(title.lower(), {}))
            self.own = actions_by_key(self.controls)
            """The action for each key of a keyboard that a player has to themselves."""
            self.guest = actions_by_key(controls)
            """The same, for a player at another machine, whom these settings do not bind."""
            self.shared = _shared_keyboard(self.own, self.players)
            """The player and the action for each key."""
            usual = _shared_keyboard(actions_by_key(controls), players)
            for key, (_, action) in usual.items():
                if usual[key] not in self.shared.values():
                    raise AgeError(f"{action!r} is left with no key, since {key!r} is taken: give it another")
        except AgeError as error:
            raise UsageError(f"{settings.origin}: [keys.{title}]: {error}") from None
        self.is_customised = self.shared != usual
        self.commands.setdefault("escape", "pause")
        if "mute" not in self.commands.values():
            self.commands.update([(key, "mute") for key in _MUTE_KEYS if key not in self.commands][:1])
        if not self.keys_for("pause"):
            self.commands.update((key, "pause") for key in _SPARE_PAUSE_KEYS if key not in self.commands)

    def first_key(self, command: str) -> str:
        """The key to offer for one of the engine's commands, while the game is stopped."""
        return next((key for key, given in self.commands.items() if given == command), "")

    def keys_for(self, command: str) -> list[str]:
        """The keys that give one of the engine's commands in play, when the game may have taken some."""
        keys = (key for key, each in self.commands.items() if each == command)
        return [key for key in keys if not understand(KeyEvent("typed", key), self.shared, {}).is_bound]

    def keys_of(self, player: int, action: str) -> list[str]:
        """On the shared keyboard."""
        return [key for key, meaning in self.shared.items() if meaning == (player, action)]

    def features(self) -> dict[str, list[str]]:
        """What a view must be asked for beyond plain keys, each with the actions that cannot be taken without it."""
        keys: dict[tuple[int, str], list[str]] = {}
        for key, meaning in self.shared.items():
            keys.setdefault(meaning, []).append(key)
        needs: dict[str, list[str]] = {
            feature: [] for feature in map(feature_of, [*self.shared, *self.commands]) if feature
        }
        for (_, action), names in keys.items():
            if all(map(feature_of, names)):
                needs[feature_of(names[0])].append(action)
        return needs


def _shared_keyboard(own: Mapping[str, str], players: Sequence[Player]) -> dict[str, tuple[int, str]]:
    """The game's own keys go to the first person who has none. If all have, they serve for the actions left out."""
    people = [player for player in players if not player.is_computer] or players
    keyless = [player for player in people if not player.keys]
    given = {action for player in people for action in player.keys}
    heir = (keyless or people)[0].number
    shared = {key: (heir, action) for key, action in own.items() if keyless or action not in given}
    for player in people:
        shared.update((key, (player.number, action)) for action, keys in player.keys.items() for key in keys)
    return shared


def feature_of(key: str) -> str:
    if key == TEXT:
        return "text"
    return "mouse" if key in ("click", "rightclick") else "modifiers" if split_key(key)[0] else ""


def _rebound_controls(controls: Mapping[str, Control], chosen: Mapping[str, tuple[str, ...]]) -> dict[str, Control]:
    taken = {key for keys in chosen.values() for key in keys}
    keys = _rebound({action: control.keys for action, control in controls.items()}, controls, chosen, taken)
    rebound = {action: with_keys(control, keys[action]) for action, control in controls.items()}
    actions_by_key(rebound)
    return rebound


def _rebound_players(
    players: Sequence[Player], controls: Mapping[str, Control], chosen: Mapping[int, Mapping[str, tuple[str, ...]]]
) -> list[Player]:
    """Keys for a player who is not in this game are for another of its modes."""
    people = {player.number for player in players if not player.is_computer} if len(players) > 1 else set()
    chosen = {number: keys for number, keys in chosen.items() if number in people}
    taken = {key for table in chosen.values() for keys in table.values() for key in keys}
    rebound = [
        replace(player, keys=_rebound(player.keys, controls, chosen.get(player.number, {}), taken))
        for player in players
    ]
    check_keys(rebound)
    return rebound


def _rebound(
    present: Mapping[str, tuple[str, ...]],
    controls: Mapping[str, Control],
    chosen: Mapping[str, tuple[str, ...]],
    taken: set[str],
) -> dict[str, tuple[str, ...]]:
    """A key that is given to one action is taken from any that had it."""
    actions = [action.lower() for action in controls]
    for action in chosen:
        if action not in actions:
            raise AgeError(unknown("action", action, actions))
    rebound = {}
    for action in controls:
        if action in present or action.lower() in chosen:
            keys = chosen.get(action.lower()) or tuple(key for key in present[action] if key not in taken)
            if not keys:
                raise AgeError(
                    f"{action!r} is left with no key, since {present[action][0]!r} is taken: give it another"
                )
            # The game counts on the cell or the text that comes with such keys.
            needs = {feature_of(key) for key in controls[action].keys}
            if needs in ({"mouse"}, {"text"}) and action.lower() in chosen and {*map(feature_of, keys)} != needs:
                raise AgeError(f"{action!r} needs the {needs.pop()}, and cannot be given another kind of key")
            rebound[action] = keys
    return rebound
