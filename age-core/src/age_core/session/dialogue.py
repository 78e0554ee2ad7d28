"""The game loop, for a view that asks and is answered."""

from __future__ import annotations

from age_core.plugins.protocols import LineView
from age_core.session.playable import Playable


def converse(view: LineView, game: Playable) -> None:
    """Play one turn-based game, until it ends or the player quits. Lines stay to be read, so nothing is paced."""
    view.draw(game.frame())
    while game.outcome is None:
        action = None
        if game.idle_after() is None:
            game.rest()
            action = view.ask(game.prompt(), game.controls)
            if action is None:
                return
        game.step(action)
        view.draw(game.frame())
