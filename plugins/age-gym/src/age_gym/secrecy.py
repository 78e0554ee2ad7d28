"""What one agent may see of a game with secrets."""

from __future__ import annotations

from age_core import BoardFacts, Entity, Playthrough


def lone_agent(play: Playthrough) -> int | None:
    """For whom a single agent acts: whoever is asked or has the turn, or else the first person."""
    people = [player.number for player in play.players if not player.is_computer]
    asked = BoardFacts(play.board).dialog_player or getattr(play.board, "turn", None)
    return asked if asked in people else next(iter(people), None)


def entities_seen(play: Playthrough, player: int | None) -> list[Entity]:
    """With no secrets it is all of them, even the invisible. With no `player`, it is those that a watcher sees."""
    entities = list(play.board.entities)
    if not BoardFacts(play.board).has_secrets:
        return entities
    return [entity for entity in entities if entity.visible and entity.seen_by in (None, player)]


def characters_seen(play: Playthrough, player: int | None) -> bytearray:
    return bytearray("".join(play.frame(player).play_area), "ascii")
