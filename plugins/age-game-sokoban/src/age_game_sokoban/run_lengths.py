"""Run-length code, in which both rows and solutions may be written."""

from __future__ import annotations

import re

from age_game_sokoban.levels import MAX_SIDE

_LONGEST_RUNS = (MAX_SIDE + 1) ** 2 * 4


def expanded(coded: str) -> str:
    """`3#2(-$)` is `###-$-$`. A huge count is cut short, at more than any level may have."""
    if not re.search(r"[\d(]", coded):
        return coded[:_LONGEST_RUNS]
    groups, counts, length = [""], [], 0
    for found in re.finditer(r"(\d*)(\D)", coded):
        count, signs = int(found[1][:7] or 1), found[2]
        if signs == "(":
            groups.append("")
            counts.append(count)
            continue
        if signs == ")" and counts:
            signs, count = groups.pop(), counts.pop()
            length -= len(signs)
        run = signs * min(count, (_LONGEST_RUNS - length) // max(1, len(signs)))
        groups[-1] += run
        length += len(run)
    return "(".join(groups)
