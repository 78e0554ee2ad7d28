"""In a game with secrets, whose screen a shared keyboard shows. Between two people's turns, it is nobody's."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence

from age_core.drawing.frame import Frame
from age_core.engine.input.players import Player
from age_core.engine.simulation import Simulation
from age_core.session.overlays import boxed_aside, with_top_edge
from age_core.session.strokes import Stroke

_SECONDS_TO_LOOK_AWAY = 0.4  # A second tap of the key that made the move must not lift the curtain.
_FIRST_REPEAT, _NEXT_REPEAT = 0.75, 0.15  # Nor must a held key, which a terminal may give as typed again and again.
_PASSING_KEYS = ("tab", "f4")


class Curtain:
    def __init__(self, simulation: Simulation, players: Sequence[Player], turn_based: bool) -> None:
        people = [player.number for player in players if not player.is_computer]
        self._people = people if simulation.has_secrets and (turn_based or len(people) == 1) else []
        self.holder = self._people[0] if self._people else None
        """Who has the keyboard, or should take it. In a real-time game for several, none can look in private."""
        self.is_down = self.is_open_to_all = False
        self._fell_at = self._refused_at = -math.inf
        self.follow(simulation, -math.inf)
        self.is_down = len(self._people) > 1

    @property
    def viewer(self) -> int | None:
        return None if self.is_down else self.holder

    def follow(self, simulation: Simulation, now: float) -> None:
        """Call it after each tick. In a computer's turn, the last person goes on watching."""
        if len(self._people) > 1:
            wanted = simulation.dialog_player or simulation.players.in_turn(simulation.state.board)
            self.is_open_to_all = wanted is None
            if simulation.outcome is not None:
                self.holder, self.is_down = None, False
            elif wanted in self._people and wanted != self.holder:
                self.holder, self.is_down, self._fell_at = wanted, True, now

    def hear(self, stroke: Stroke, now: float) -> bool:
        """Return whether the key was the curtain's. While anyone may act, the players pass the keyboard themselves."""
        if self.is_down and stroke.pressed in ("enter", "space", "click"):
            is_repeat = now < max(self._fell_at + _FIRST_REPEAT, self._refused_at + _NEXT_REPEAT)
            self.is_down = now < self._fell_at + _SECONDS_TO_LOOK_AWAY or (stroke.kind == "typed" and is_repeat)
            self._refused_at = now if self.is_down else -math.inf
        elif self.is_open_to_all and self.holder and stroke.pressed in _PASSING_KEYS and not stroke.is_bound:
            self.holder = self._people[(self._people.index(self.holder) + 1) % len(self._people)]
            self.is_down, self._fell_at = True, -math.inf
        else:
            return self.is_down
        return True

    def over(self, frame: Frame, name: str, taken: Container[str]) -> Frame:
        """`taken` holds the game's own keys."""
        key = next((key for key in _PASSING_KEYS if key not in taken), "")
        if self.is_open_to_all and key:
            frame = with_top_edge(frame, f"{key} passes the keyboard on")
        lines = [f"Only {name} may look now", "enter when ready"]
        return boxed_aside(frame, "PASS THE KEYBOARD", "bright_cyan", lines) if self.is_down else frame
