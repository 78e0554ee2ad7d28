"""The tags, events and actions that exist, against those that a game refers to.

A name can be used before the thing exists: a rule for a boss that comes later. So an unknown name is an error
only when it looks like a slip for a known one, and only while the game is being set up: a guess must not end a
player's game. Otherwise it is a doubt, which the author is told of unless it clears up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from age_core.engine.world.blueprints import BORDER_TAGS, Blueprint, is_border
from age_core.errors import AgeError, brief, nearest, unknown

NameKind = Literal["tag", "event", "action"]

# A near miss of one of these stops a game in `setup`, so the list can never grow: a new "sound" would stop a game that
# listens for its own "sounds". A later event of the engine's must become known by being emitted, as a game's is.
_FIRST_EVENTS = ("destroyed", "despawned", "spawned", "spawn_blocked")

_MOST_DOUBTS = 100

_WAY_OUT = {
    "tag": "If it comes later, pass its blueprint to board.declare().",
    "event": "If it is emitted later, name it in board.declare(events=[...]).",
    "action": "Actions are the keys of the game's controls.",
}


class Names:
    """One board's names. `warn` is told of each doubt as it arises; without it, they wait until `doubts` is called."""

    def __init__(self, warn: Callable[[str], object] | None = None) -> None:
        self.known: dict[NameKind, dict[str, None]] = {
            "tag": dict.fromkeys(BORDER_TAGS),
            "event": dict.fromkeys(_FIRST_EVENTS),
            "action": {},
        }
        self.unchecked: list[tuple[NameKind, str]] = []
        self.guesses_are_fatal = True
        self.heights: dict[str, dict[int, None]] = {}
        self._warn = warn
        self.rules: dict[tuple[str, str], None] = {}
        self._other_doubts: dict[str, None] = {}
        self._mentioned: dict[tuple[NameKind, str], None] = {}
        self._unjudged_actions: dict[str, None] | None = {}

    def set_actions(self, actions: Iterable[str]) -> None:
        """Say which actions there are. Until then any name passes, as it always does on a board with no game."""
        self.known["action"].update(dict.fromkeys(actions))
        mentioned, self._unjudged_actions = self._unjudged_actions or {}, None
        for action in mentioned:
            self.mention("action", action)

    def learn(self, blueprint: Blueprint) -> None:
        if blueprint.tag not in self.heights:
            self.known["tag"][blueprint.tag] = None
            self.heights[blueprint.tag] = {}
        self.heights[blueprint.tag][blueprint.height] = None

    def doubt(self, message: str) -> None:
        """Tell the author, once, of something that cannot be what they meant."""
        if message not in self._other_doubts and len(self._other_doubts) < _MOST_DOUBTS:
            self._other_doubts[message] = None
            if self._warn is not None:
                self._warn(message)

    def begin_play(self) -> None:
        """Call this at the first tick. A board with no game has no `setup`, so its setting up ends here."""
        if self._warn is not None:
            self.check()
            self.guesses_are_fatal = False
            for message in self._rules_that_cannot_apply():
                self._warn(message)

    def mention(self, kind: NameKind, name: str) -> None:
        """Note that something relies on `name`. It is judged at the next `check`."""
        check_name(kind, name)
        if name in self.known[kind] or (kind, name) in self._mentioned:
            return
        if kind == "action" and self._unjudged_actions is not None:
            self._unjudged_actions[name] = None
            return
        if kind == "tag" and is_border(name):
            raise AgeError(unknown("side of the border", name, BORDER_TAGS))
        self._mentioned[kind, name] = None
        self.unchecked.append((kind, name))

    def check(self) -> None:
        while self.unchecked:
            kind, name = self.unchecked.pop(0)
            if name in self.known[kind]:
                continue
            if self.guesses_are_fatal and is_slip(name, nearest(name, sorted(self.known[kind]))):
                del self._mentioned[kind, name]
                raise AgeError(self._describe(kind, name))
            if self._warn is not None:
                self._warn(self._describe(kind, name))

    def tags_of_the_game(self) -> set[str]:
        """The tags that the game has, and those that its rules name but that have yet to appear."""
        awaited = (name for kind, name in self._mentioned if kind == "tag")
        return {*self.known["tag"], *awaited}.difference(BORDER_TAGS)

    def doubts(self) -> list[str]:
        missing = [self._describe(kind, name) for kind, name in self._mentioned if name not in self.known[kind]]
        return [*missing, *self._rules_that_cannot_apply(), *self._other_doubts]

    def _rules_that_cannot_apply(self) -> Iterator[str]:
        for first, second in self.rules:
            heights = [self.heights.get(tag) for tag in (first, second)]
            if heights[0] and heights[1] and heights[0].keys().isdisjoint(heights[1]):
                one, other = (" or ".join(map(str, sorted(found or ()))) for found in heights)
                yield f"{first!r} has height {one} and {second!r} has {other}, so their rule never applies."

    def _describe(self, kind: NameKind, name: str) -> str:
        return f"{unknown(kind, name, self.known[kind].keys() - BORDER_TAGS[1:])} {_WAY_OUT[kind]}"


def check_name(kind: NameKind, name: object) -> str:
    if not isinstance(name, str):
        raise AgeError(f"{kind}s are given by name, not as {brief(name)}")
    return name


def is_slip(name: str, known: str | None) -> bool:
    """Whether `name` is `known` with the case changed, or with one letter added, dropped, changed or swapped.

    Real names that differ so little are let through where that can be told: `ball` and `wall`, `bat` and `bar`,
    `key1` and `key2`.
    """
    if known is None:
        return False
    a, b = sorted((name.lower(), known.lower()), key=len)
    if a == b:
        return True
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    if at == 0 or len(b) < 4 or b[at].isdigit() or b[at - 1] in "_-. ":
        return False
    if len(a) != len(b):
        return a[at:] == b[at + 1 :]
    swapped = a[at : at + 2] == b[at : at + 2][::-1] and a[at + 2 :] == b[at + 2 :]
    return swapped or (len(a) > 4 and a[at + 1 :] == b[at + 1 :])
