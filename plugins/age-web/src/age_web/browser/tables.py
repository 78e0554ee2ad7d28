"""The best scores as tables, and the recordings that are kept so that each can be watched.

A stored score has no room for more fields, since an older page would refuse it. So its recording is found by a name
that is made from the score itself.
"""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

from age_core import Score
from age_web.browser.choices import clock
from age_web.browser.storage import REPLAY

_SHOWN = 10


def best_of_each(scores: Iterable[Score]) -> dict[str, Score]:
    """The best few of each table, in order, by the names of their recordings."""
    best, places, equals = {}, Counter[object](), Counter[int]()
    for score in sorted(scores, key=lambda score: (score.mode, score.ranks_by, score.sort_key)):
        places[score.mode, score.ranks_by] += 1
        if places[score.mode, score.ranks_by] <= _SHOWN:
            facts = score.mode, score.ranks_by, score.points, score.seconds, score.moves
            equals[number := zlib.crc32(ascii(facts).encode())] += 1
            best[f"{REPLAY}{number:08x}-{equals[number]}"] = score
    return best


def tables(scores: Iterable[Score], stored: Container[str]) -> list[dict[str, Any]]:
    """Each has a `title`, and `rows` with a `result`, a `detail`, and the name of a `recording` if that is `stored`."""
    rows: dict[tuple[str, str], list[dict[str, str]]] = {}
    for name, score in best_of_each(scores).items():
        length = f"{clock(score.seconds)}.{int(score.seconds % 1 * 100):02}"
        length = length if score.moves is None else f"{score.moves} move{'s' * (score.moves != 1)}"
        points = f"{score.points:,} point{'s' * (score.points != 1)}"
        result, detail = (length, points) if score.ranks_by == "time" else (points, length)
        row = {"result": result, "detail": detail, "recording": name if name in stored else ""}
        rows.setdefault((score.mode, score.ranks_by), []).append(row)
    return [{"title": mode, "rows": each} for (mode, _), each in rows.items()]
