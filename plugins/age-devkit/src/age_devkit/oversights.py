"""Warnings of what a game is allowed to do, but can hardly mean. They come from watching one run of random play."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from age_core import (
    AgeError,
    Blueprint,
    Board,
    BoardFacts,
    Entity,
    Game,
    Playthrough,
    Registry,
    Shape,
    has_doubtful_width,
)
from age_devkit.trials import random_play

_FAR_OUTSIDE = (-5000, -5000)
_MOST_CHARACTERS_NAMED = 8


def oversights(game: str | type[Game], registry: Registry) -> list[str]:
    """Play a game in which the other checks have found no fault."""
    run = Playthrough(game, registry=registry)
    survey = _Survey()
    survey.look_at(run)
    for _ in random_play(run, 0):
        survey.look_at(run)
    survey.look_at_blueprints(run)
    return [*survey.idle_border_rules(), *survey.keyless_players(run), *survey.doubtful_characters()]


class _Survey:
    def __init__(self) -> None:
        self._let_through: set[str] = set()  # the tags of all that a view border has not been solid to
        self._held_in: set[str] = set()  # the tags of all that it has been solid to
        self._rules: dict[tuple[str, str], None] = {}  # the pairs of tags that have had a rule inside a view border
        self._characters: set[str] = set()
        self._shapes: dict[int, Shape] = {}  # by identity, since comparing two shapes costs as much as reading one
        self._has_played = self._takes_turns = False

    def look_at(self, run: Playthrough) -> None:
        board = run.board
        for entity in board.entities:
            self._note(board, entity)
        if board.border == "view":
            self._rules.update(dict.fromkeys(BoardFacts(board).rules))
        self._characters.update(*run.frame().rich_lines)
        self._has_played |= run.dialog is None
        self._takes_turns |= getattr(board, "turn", None) is not None

    def look_at_blueprints(self, run: Playthrough) -> None:
        """Those that stand in the game's module or class, since random play may not get as far as using them."""
        for home in (sys.modules.get(type(run.game).__module__), type(run.game)):
            for value in getattr(home, "__dict__", {}).values():
                if isinstance(value, Blueprint):
                    self._note(run.board, value)

    def _note(self, board: Board, thing: Entity | Blueprint) -> None:
        if board.border == "view" and thing.tag not in self._held_in:
            (self._held_in if _is_held_in(board, thing) else self._let_through).add(thing.tag)
        if id(thing.shape) not in self._shapes:
            self._shapes[id(thing.shape)] = thing.shape
            self._characters.update(character for _, _, character, _ in thing.shape.cells)

    def idle_border_rules(self) -> Iterator[str]:
        for first, second in self._rules:
            tag, border = (second, first) if _is_border(first) else (first, second)
            if _is_border(border) and tag in self._let_through - self._held_in:
                yield (
                    f"the rule for {first!r} and {second!r} never applies, since a view border lets {tag!r} through "
                    """with no hit. Use border = "solid", or give its blueprint confined=True."""
                )

    def keyless_players(self, run: Playthrough) -> Iterator[str]:
        """In a game of turns every key acts for whoever has the turn, so nobody needs keys of their own."""
        if self._takes_turns or not (self._has_played and run.controls):
            return
        people = [player for player in run.players if not player.is_computer]
        taken = {key for player in people for keys in player.keys.values() for key in keys}
        keyless = [player for player in people if not player.keys]
        # The first of them gets the keys of the game's controls, if the others have left any.
        if any(key not in taken for control in run.controls.values() for key in control.keys):
            keyless = keyless[1:]
        for player in keyless:
            yield (
                f"player {player.number}, {player.name!r}, has no keys, and so cannot act under `age play`. "
                "Give some with board.add_player(..., keys={...}), or take turns with board.turn."
            )

    def doubtful_characters(self) -> Iterator[str]:
        if doubtful := sorted(filter(has_doubtful_width, self._characters)):
            named = [f"U+{ord(character):04X} {character}" for character in doubtful[:_MOST_CHARACTERS_NAMED]]
            more = f" and {len(doubtful) - len(named)} more" if len(doubtful) > len(named) else ""
            yield (
                f"it draws {', '.join(named)}{more}, of doubtful width: newer terminals give such a character two "
                "columns, which shifts the rest of its row. Choose another."
            )


def _is_border(tag: str) -> bool:
    return tag.partition(".")[0] == "border"


def _is_held_in(board: Board, thing: Entity | Blueprint) -> bool:
    try:
        return any(blocker.tag == "border" for blocker in board.blockers(thing, _FAR_OUTSIDE))
    except AgeError:  # a blueprint that the game never uses may name a behaviour that is not installed
        return True
