"""A small game that puts one behaviour to work, for `age try` to show and `age check` to judge."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from age_core import (
    Blueprint,
    Board,
    Control,
    Entity,
    Event,
    Game,
    Input,
    Offer,
    Registry,
    char,
    movement,
    response,
    spawn_rule,
)
from age_devkit.props import (
    ARROWS,
    CHILD,
    FOOTPRINT,
    LEDGE,
    SUBJECT,
    TARGET,
    WALL,
    Land,
    Obey,
    Rebound,
    Roll,
    Vanish,
    Weigh,
)

MOST_SUBJECTS = 40

_WALK = ["right"] * 8 + ["up"] * 3 + ["left"] * 8 + ["down"] * 3
_SPARE_KEYS = ("space", *"123456789abcdefghijklmno")
_TICKS_HELD = 10
_START = (36, 9)
_TICKS_TO_RETURN = 10
_LOOK = char("o", colour="bright_yellow")


class Sandbox(Game):
    """Watch one behaviour at work."""

    tick = 0.08

    def __init__(
        self,
        offer: Offer,
        arguments: Mapping[str, Any],
        count: int = 1,
        *,
        nudged: bool = True,
        player: int | None = None,
    ) -> None:
        """Raises `AgeError` if the arguments are wrong. A `nudged` movement has a velocity to follow from the start.

        With a `player`, there are that many, and the subjects are the last one's.
        """
        self._offer, self._count, self._player = offer, count, player
        self._rules: list[Any] = [Rebound]
        # The engine makes the first one, because it words a wrong argument well.
        bench = Board(registry=Registry())
        if offer.kind == "movement":
            self._subject = Blueprint(SUBJECT, _LOOK, moves=[movement(offer.factory, **arguments)])
        elif offer.kind == "spawn rule":
            self._subject = Blueprint(SUBJECT, _LOOK, moves=[Roll], spawns=[spawn_rule(offer.factory, **arguments)])
        else:
            self._subject = Blueprint(SUBJECT, _LOOK, moves=[Roll])
            self._rules = [response(offer.factory, **arguments)]
            bench.collide(SUBJECT, "wall", *self._rules)
        bench.declare(self._subject)

        self.specimen = offer.factory(**arguments)
        if offer.kind == "spawn rule" and hasattr(self.specimen, "on_destroy"):
            self._rules = [Vanish]
        self._steered = bool(getattr(self.specimen, "player_controlled", False))
        self._nudged = offer.kind != "movement" or (nudged and not self._steered)
        self._actions = [each for each in getattr(self.specimen, "uses_actions", ()) if each not in ARROWS]
        self._jumps = offer.kind == "movement" and self._steered and _only_jumps(self.specimen)
        if self._jumps:
            self._subject = Blueprint(SUBJECT, _LOOK, moves=[*self._subject.moves, Weigh])
            self._rules = [Land]
        self.controls = {
            **{arrow: Control(arrow, repeats=True, holds=True) for arrow in ARROWS},
            **{
                action: Control(key, holds=True, once=self._jumps, repeats=not self._jumps)
                for action, key in zip(self._actions, _SPARE_KEYS, strict=False)
            },
        }

    def script(self) -> Iterator[Input]:
        """Inputs to stand in for a player, without end. The behaviour's own actions are held and tapped by turns."""
        for ticks_held in itertools.cycle([_TICKS_HELD, 0]):
            for tick, action in enumerate([*self._actions, *_WALK]):
                yield Input(action, {action, *(self._actions[:tick] if tick < ticks_held else ())})

    def setup(self, board: Board) -> None:
        self._board = board
        for number in range(self._player or 0):
            board.add_player(f"Player {number + 1}")
        self._hits = self._children = self._height = 0
        self._heights: list[int] = []
        self._visited: set[tuple[int, int]] = set()
        board.declare(self._subject, CHILD, FOOTPRINT)
        board.add(WALL, at=(52, 6))
        if self._steered:
            board.add(LEDGE, at=(_START[0] - 1, _START[1] + 1))  # something to jump from
        wanted = dict.fromkeys(getattr(self.specimen, "uses_tags", ()) or [TARGET])
        absent = [tag for tag in wanted if tag not in board.tags]
        for index, tag in enumerate(absent):
            # The first is the player, unless the subject is, so that there is someone to chase or to run from.
            moves = [] if index or self._steered else [Obey]
            board.add(Blueprint(tag, char("X", colour="bright_red"), moves=moves), at=(min(42 + 4 * index, 76), 13))
        for obstacle in ("wall", "border"):
            board.collide(SUBJECT, obstacle, *self._rules, emit="hit")
        board.collide(CHILD.tag, "border", Vanish)
        board.on("hit", self._count_hit)
        board.on("spawned", self._count_child)
        board.every(1, self._leave_footprints)
        self._enter()

    def _enter(self) -> None:
        board = self._board
        self._absence = 0
        for index in range(self._count):
            column, row = divmod(index, 5)
            self._launch(board.add(self._subject, at=(_START[0] - column, _START[1] - 2 * row), player=self._player))

    def _launch(self, subject: Entity) -> None:
        if self._nudged and subject.travels and subject.velocity == (0, 0):
            subject.velocity = (1, 0.125)
        self._mark(subject)

    def _mark(self, subject: Entity) -> None:
        place = (subject.x, subject.y)
        if place not in self._visited:
            self._visited.add(place)
            self._board.add(FOOTPRINT, at=place)

    def _leave_footprints(self) -> None:
        subjects = self._board.find(SUBJECT)
        for subject in subjects:
            self._mark(subject)
        if self._jumps and subjects:
            self._measure_jump(_START[1] - subjects[0].y)
        if not subjects:
            self._absence += 1
            if self._absence > _TICKS_TO_RETURN:
                self._enter()

    def _measure_jump(self, height: int) -> None:
        """Every jump leaves its trail in the same column, so the heights are told."""
        if height > 0 and self._height <= 0:
            self._heights = [*self._heights[-3:], height]
        elif height > 0:
            self._heights[-1] = max(self._heights[-1], height)
        self._height = height

    def _count_hit(self, event: Event) -> None:
        self._hits += 1

    def _count_child(self, event: Event) -> None:
        self._children += 1

    def status(self) -> list[str]:
        board, offer = self._board, self._offer
        subjects = board.find(SUBJECT)
        where = f"at ({subjects[0].x}, {subjects[0].y})" if subjects else "gone"
        facts = [f"tick {board.ticks}", where, f"hits {self._hits}", f"children {self._children}"]
        if self._heights:
            facts.append(f"rose {' then '.join(map(str, self._heights))}")
        if board.outcome:
            facts.append(f"ended in a {board.outcome}")
        keys = [f"{self.controls[each].keys[0]}: {each}" for each in self._actions]
        keys += [f"arrows: move {'o' if self._steered else 'X'}", "p: pause", "q: quit"]
        return [f"{offer.name}: {offer.summary}", ", ".join(facts), ", ".join(keys)]


def _only_jumps(specimen: object) -> bool:
    """A movement that sets the velocity on one action, and has no arrows, needs something to bring it down."""
    actions = tuple(getattr(specimen, "uses_actions", ()))
    return len(actions) == 1 and actions[0] not in ARROWS and bool(getattr(specimen, "travels", True))
