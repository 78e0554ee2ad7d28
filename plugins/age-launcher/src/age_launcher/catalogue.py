"""The installed games, with what this machine has kept of each."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from age_core import AgeError, Offer, Registry, Score, best_scores, saved_game


@dataclass(frozen=True)
class Entry:
    offer: Offer
    title: str
    scores: list[Score]
    has_save: bool


def catalogue(registry: Registry) -> list[Entry]:
    offers = registry.offers("game")
    uses = Counter(offer.name for offer in offers)
    return [_entry(offer, registry, clashes=uses[offer.name] > 1) for offer in offers]


def _entry(offer: Offer, registry: Registry, *, clashes: bool) -> Entry:
    title = offer.name.capitalize() + f" ({offer.distribution})" * clashes
    name = offer.qualified_name
    try:
        scores, save = best_scores(name, registry=registry), saved_game(name, registry=registry)
    except AgeError:  # it is no game, as the player is told on choosing it
        scores, save = [], None
    return Entry(offer, title, scores, has_save=save is not None)


def figure(score: Score) -> str:
    """What a result is ranked by."""
    if score.ranks_by != "time":
        return f"{round(score.points, 2):,}".removesuffix(".0")
    if score.moves is not None:
        return f"{score.moves:,} move{'s' * (score.moves != 1)}"
    minutes, seconds = divmod(round(score.seconds, 2), 60)
    return f"{minutes:.0f}:{seconds:05.2f}"
