"""The rules of Pig. They know nothing of the screen."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple, Protocol


class Die:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.face: int | None = None
        self.rolls = 0

    def roll(self) -> int:
        self.face = self._random.randint(1, 6)
        self.rolls += 1
        return self.face


class Position(NamedTuple):
    """All that matters to the player who must choose. What a player needs is the goal less their banked score."""

    need: int
    rival_need: int
    turn_total: int


class Strategy(Protocol):
    def holds(self, position: Position) -> bool:
        """Whether to hold, and not to roll."""


class Player:
    """A person, or with a `strategy` a computer."""

    def __init__(self, name: str, strategy: Strategy | None = None) -> None:
        self.name = name
        self.strategy = strategy
        self.score = 0


class Move(NamedTuple):
    seat: int
    kind: Literal["roll", "bust", "hold"]
    points: int
    """The points rolled, lost or banked."""


class Match:
    """One game, from the first roll to the winning hold."""

    def __init__(self, players: Sequence[Player], die: Die, goal: int) -> None:
        self.players = players
        self.die = die
        self.goal = goal
        self.current = 0
        self.winner: int | None = None
        self.turn_rolls: list[int] = []

    @property
    def player(self) -> Player:
        return self.players[self.current]

    @property
    def turn_total(self) -> int:
        return sum(self.turn_rolls)

    @property
    def position(self) -> Position:
        """How things stand for the player to move, against the best of the others."""
        rival = max(each.score for each in self.players if each is not self.player)
        return Position(self.goal - self.player.score, self.goal - rival, self.turn_total)

    def roll(self) -> Move:
        face = self.die.roll()
        if face == 1:
            return self._end_turn("bust")
        self.turn_rolls.append(face)
        return Move(self.current, "roll", face)

    def hold(self) -> Move:
        self.player.score += self.turn_total
        if self.player.score >= self.goal:
            self.winner = self.current
        return self._end_turn("hold")

    def _end_turn(self, kind: Literal["bust", "hold"]) -> Move:
        move = Move(self.current, kind, self.turn_total)
        self.turn_rolls = []
        if self.winner is None:
            self.current = (self.current + 1) % len(self.players)
        return move
