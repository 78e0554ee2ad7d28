"""Editions: the numbers of the engine's rules, and of those of the standard packages.

A wrong result that cannot be mended without changing a frame is mended in a new edition, and the old rule is kept
for old recordings. The packages that hold the rules are installed apart from the core, and may be older than it.
"""

from __future__ import annotations

from functools import cache

from age_core.errors import UsageError, brief
from age_core.plugins.discovery import installed_version, release_of

NEWEST = 2

# A package from before editions cannot say which it knows, so the core lists those whose rules each edition changed.
_FIRST_KNOWN_BY = {2: {"age-behaviours": "0.3", "age-ui": "0.3"}}


def edition_to_play(wanted: int | None, asker: str = "this run") -> int:
    """Check that the edition `wanted` can be played here. With None, choose the newest that can."""
    if wanted is None:
        return next(edition for edition in range(NEWEST, 0, -1) if not _too_old_for(edition))
    if type(wanted) is not int or wanted < 1:
        raise UsageError(f"an edition is a whole number from 1, not {brief(wanted)}")
    if too_old := ("age-core",) if wanted > NEWEST else _too_old_for(wanted):
        raise UsageError(f"{asker} needs edition {brief(wanted)} of the rules: upgrade {' and '.join(too_old)}")
    return wanted


@cache
def _too_old_for(edition: int) -> tuple[str, ...]:
    needs = {name: first for number in range(2, edition + 1) for name, first in _FIRST_KNOWN_BY[number].items()}
    return tuple(
        name for name, first in needs.items() if release_of(installed_version(name) or first) < release_of(first)
    )
