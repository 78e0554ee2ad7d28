"""Players, and what each does in a tick."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from age_core.drawing.frame import harmless
from age_core.engine.input.controls import Control, takes_cell, takes_text
from age_core.errors import AgeError, UsageError, brief, unknown
from age_core.limits import MAX_PLAYERS, MAX_TEXT, Point, check_point


@dataclass(frozen=True, slots=True)
class Input:
    """What one player does in one tick."""

    action: str | None = None
    """The action that they take."""
    held: Collection[str] = ()
    """The actions whose keys are down. It is kept as a frozenset."""
    at: Point | None = None
    """The board cell that goes with the action, as from a click."""
    text: str | None = None
    """The text that goes with the action."""

    def __post_init__(self) -> None:
        if not isinstance(self.action, str | None):
            raise AgeError(f"an action is given by name, not as {brief(self.action)}")
        if isinstance(self.held, str) or not isinstance(self.held, Collection):
            raise AgeError(f"give held actions in a list or a set, not as {brief(self.held)} alone")
        if not all(isinstance(name, str) for name in self.held):
            raise AgeError(f"held actions are given by name, not as {brief(self.held)}")
        object.__setattr__(self, "held", frozenset(self.held))
        if self.at is not None:
            object.__setattr__(self, "at", check_point("an input's cell", self.at))
        if not isinstance(self.text, str | None):
            raise AgeError(f"an input's text must be a string, not {brief(self.text)}")
        if self.text is not None and len(self.text) > MAX_TEXT:
            raise UsageError(f"the text of {brief(self.action)} is over the limit of {MAX_TEXT:,} characters")
        if self.action is None and (self.at is not None or self.text is not None):
            raise UsageError("a cell or a text needs an action to go with")


IDLE = Input()

InputLike = str | Input | None
Inputs = InputLike | Mapping[int, InputLike]


@dataclass(frozen=True, eq=False)
class Player:
    """One of those who play a game, made by `board.add_player`."""

    number: int
    """From 1, in the order of adding."""
    name: str
    """What the help and end screens call them."""
    keys: Mapping[str, tuple[str, ...]]
    """Their keys for each action, on a shared keyboard."""
    is_computer: bool = False
    """Whether the game plays this one, and not a person."""
    bot: str = ""
    """The bot that the game offers for this seat, as `--bot` would name it."""


_ALONE = (Player(1, "Player 1", {}),)


class Players:
    """The players of one board. Until the game adds any there is a single one, who has no keys of their own."""

    def __init__(self) -> None:
        self.added: list[Player] = []
        self.strategies: dict[int, Callable[[], InputLike]] = {}
        self.own_entities = False  # whether any entity has ever had a player

    @property
    def all(self) -> Sequence[Player]:
        return self.added or _ALONE

    def add(
        self,
        name: str,
        keys: Mapping[str, str | Sequence[str]] | None,
        computer: bool | Callable[[], InputLike],
        bot: str,
    ) -> int:
        number = len(self.added) + 1
        if not (isinstance(name, str) and name.strip()):
            raise AgeError(f"a player needs a name, not {brief(name)}")
        if number > MAX_PLAYERS:
            raise AgeError(f"there is no room for {brief(name)}: a game has {MAX_PLAYERS} players at most")
        if not isinstance(keys, Mapping | None):
            raise AgeError(f"the keys of {brief(name)} are a dict from actions to keys, not {brief(keys)}")
        if not isinstance(bot, str) or (bot and computer):
            raise AgeError(f"the bot of {brief(name)} is a name, such as 'search', and is for a seat with no computer")
        named = {
            action: Control(*(given if isinstance(given, list | tuple) else [given])).keys
            for action, given in (keys or {}).items()
        }
        player = Player(number, harmless(name), {} if computer else named, bool(computer), bot)
        check_keys([*self.added, player])
        self.added.append(player)
        if callable(computer):
            self.strategies[number] = computer
        return number

    def check(self, number: object) -> int:
        """Return `number` if it is a player's."""
        if type(number) is not int or not 1 <= number <= len(self.all):
            have = f"players 1 to {len(self.added)}" if len(self.added) > 1 else "only player 1"
            raise AgeError(f"player {brief(number)} was never added: this game has {have}. See board.add_player().")
        return number

    def in_turn(self, board: Any) -> int | None:
        """Whose move it is, if the game says. Before a player is added, `board.turn` may be the game's own."""
        return self.check(board.turn) if self.added and board.turn is not None else None

    def speaker(self, board: Any) -> int:
        """The player to whom an input belongs if it names none: whoever has the turn, or else the first person."""
        return self.in_turn(board) or next((player.number for player in self.added if not player.is_computer), 1)

    def sort_out(self, given: Inputs, board: Any) -> dict[int, Input]:
        """Each person's input, in order. What is idle, out of turn or given for a computer is left out."""
        if (type(given) is Input or type(given) is str) and not self.added:  # This is a fast path for a lone player.
            return {} if (own := as_input(given)).action is None and not own.held else {1: own}
        mover = self.in_turn(board)
        by_player = given if isinstance(given, Mapping) else {self.speaker(board): given}
        inputs = {self.check(number): as_input(own) for number, own in by_player.items()}
        return {
            number: inputs[number]
            for number in sorted(inputs)
            if inputs[number] != IDLE and mover in (None, number) and not self.all[number - 1].is_computer
        }

    def with_computers(self, inputs: dict[int, Input], board: Any) -> dict[int, Input]:
        if not self.strategies:
            return inputs
        mover = self.in_turn(board)
        chosen = {number: as_input(choose()) for number, choose in self.strategies.items() if mover in (None, number)}
        return dict(sorted({**inputs, **chosen}.items()))


def as_input(given: InputLike) -> Input:
    return IDLE if given is None else given if isinstance(given, Input) else Input(given)


def check_keys(players: Sequence[Player]) -> None:
    """Refuse a key that is given twice."""
    users: dict[str, tuple[Player, str]] = {}
    for player in players:
        for action, keys in player.keys.items():
            for key in keys:
                first, first_action = users.setdefault(key, (player, action))
                if first is not player:
                    raise AgeError(f"the key {key!r} is given to both {first.name!r} and {player.name!r}")
                if first_action != action:
                    raise AgeError(f"the key {key!r} is given to both {first_action!r} and {action!r}")


def check_input(given: Input, controls: Mapping[str, Control]) -> Input:
    """Refuse what no player could have done with these controls."""
    for action in (given.action, *given.held):
        if action is not None and action not in controls:
            raise UsageError(unknown("action", action, (name for name in controls if ("." in name) == ("." in action))))
    for action in sorted(given.held):
        if not controls[action].holds:
            raise UsageError(f"{action!r} cannot be held: its Control does not have holds=True")
    if given.action is not None:
        if given.at is not None and not takes_cell(controls[given.action]):
            raise UsageError(f"{given.action!r} takes no cell: its Control does not have the key click or rightclick")
        if given.text is not None and not takes_text(controls[given.action]):
            raise UsageError(f"{given.action!r} takes no text: its Control does not have the key text")
    return given
