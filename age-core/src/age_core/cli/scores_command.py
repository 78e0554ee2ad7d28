"""`age scores`."""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from age_core.drawing.frame import harmless
from age_core.errors import UsageError, unknown
from age_core.games.finding import is_path
from age_core.local.messages import replay_command, show
from age_core.plugins.registry import Registry

if TYPE_CHECKING:
    from age_core.local.scores import ScoreRow

_SHOWN = 10


class ScoresCommand:
    """List the best results."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", nargs="?", help="only this game's: its name, or its Python file")
        parser.add_argument("--json", action="store_true", help=f"print all as JSON, not just the best {_SHOWN}")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_core.local.scores import ScoreBook  # `age --help` imports this module, and needs no SQLite

        try:
            scores = ScoreBook().all(partial(_is_turn_based, registry))
        except OSError as error:
            raise UsageError(f"cannot read the scores: {error.strerror}") from None
        if arguments.game is not None:
            scores = _of_game(scores, arguments.game, registry)
        tables = [list(rows) for _, rows in groupby(scores, lambda row: row.table)]
        if arguments.json:
            ranked = [{"rank": rank, **row._asdict()} for table in tables for rank, row in enumerate(table, 1)]
            show(json.dumps(ranked, indent=2))
        else:
            pages = ["\n".join(map(harmless, _as_text(table))) for table in tables]
            show("\n\n".join(pages) or "No scores yet. Practice and modded games are left out.")
        return 0


def _is_turn_based(registry: Registry, row: ScoreRow) -> bool:
    games = (offer.factory for offer in registry.offers("game") if (offer.name, offer.distribution) == row.table[:2])
    return any(getattr(game, "tick", 1) is None for game in games)


def _of_game(scores: list[ScoreRow], game: str, registry: Registry) -> list[ScoreRow]:
    if is_path(game):
        return [row for row in scores if row.source == os.path.abspath(game)]
    offers = registry.offers("game")
    found = [row for row in scores if game in (row.game, f"{row.source}:{row.game}")]
    if not found and all(game not in (offer.name, offer.qualified_name) for offer in offers):
        raise UsageError(unknown("game", game, {row.game for row in scores} | {offer.name for offer in offers}))
    return found


def _as_text(table: list[ScoreRow]) -> Iterator[str]:
    best = table[0]
    from_file = os.path.isabs(best.source)
    length = "time" if all(row.moves is None for row in table) else "moves"
    by = length if best.ranks_by == "time" else best.ranks_by
    yield f"{best.source if from_file else best.game}{f', {best.mode}' if best.mode else ''}, by {by}"
    names = [row.name or "a guest" * row.is_guest for row in table[:_SHOWN]]
    width = max(map(len, ["name", *names])) + 2 if any(names) else 0
    yield f"  {'rank':>4}  {'name' * bool(width):{width}}{'score':>10}  {length:>8}  {'result':6}  {'date':10}  seed"
    for rank, (row, name) in enumerate(zip(table, names, strict=False), 1):
        minutes, seconds = divmod(round(row.seconds, 2), 60)
        clock = f"{minutes:.0f}:{seconds:05.2f}" if length == "time" else "?" if row.moves is None else row.moves
        yield f"  {rank:4}  {name:{width}}{row.score:10}  {clock:>8}  {row.outcome:6}  {row.date[:10]}  {row.seed}"
    yield f"  Watch the best: {replay_command(best.recording, best.source if from_file else None)}"
