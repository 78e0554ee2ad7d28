"""Tell a guest's doing from the host's, since only the host may close the game."""

from __future__ import annotations

from age_core.engine.input.players import Inputs, as_input
from age_core.plugins.protocols import KeyEvent
from age_core.session.strokes import Stroke


class Guests:
    """The players whose keys have come from other machines."""

    def __init__(self) -> None:
        self.spoke_last = False
        self._players: set[int] = set()

    def note_key(self, stroke: Stroke, player: int) -> None:
        self._players.add(player)
        self.spoke_last = self.spoke_last or stroke.kind != "release"

    def note_hosts_key(self, event: str | KeyEvent) -> None:
        self.spoke_last = self.spoke_last and getattr(event, "kind", "") == "release"

    def may_have_caused(self, inputs: Inputs) -> bool:
        """Whether one may have brought about what a tick did. A dialog's keys, and a timer, are no one's."""
        acted = (
            [number for number, given in inputs.items() if as_input(given).action] if isinstance(inputs, dict) else []
        )
        return not self._players.isdisjoint(acted) if acted else self.spoke_last
