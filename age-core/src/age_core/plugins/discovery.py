"""Find the installed plugins, one distribution at a time, so that a damaged one spoils no other."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from age_core.version import __version__

if sys.version_info >= (3, 14):  # An exported page has such a Python, and so need not bundle the backport.
    from importlib import metadata as importlib_metadata
else:  # The backport is quicker to import.
    import importlib_metadata

_GROUP = "age"
_HEADER = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)


class Origin(NamedTuple):
    distribution: str
    version: str = ""
    requires: frozenset[str] = frozenset()


class Candidate(NamedTuple):
    origin: Origin
    load: Callable[[], object]


class PluginFault(Exception):
    """Why a plugin is set aside, in words that are ready to show."""


def normalised(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()


def installed_plugins() -> Iterator[Candidate]:
    """A candidate for each entry point, and one that fails to load for each distribution that cannot be used."""
    seen = set()
    for distribution in _distributions():
        fault = None
        try:
            entry_points = [point for point in distribution.entry_points if point.group == _GROUP]
        except Exception:
            entry_points, fault = [], "its entry_points.txt is malformed"
        if not (entry_points or fault):
            continue
        origin, requirements = _identify(distribution)
        if normalised(origin.distribution) in seen:  # shadowed by a copy earlier on the path
            continue
        seen.add(normalised(origin.distribution))
        if fault := fault or _needs_newer_core(requirements):
            yield Candidate(origin, partial(_refuse, fault))
        else:
            yield from (Candidate(origin, point.load) for point in entry_points)


def installed_version(name: str) -> str | None:
    """The version of any distribution, be it a plugin or a library; or None, if it is not installed."""
    return next((_identify(distribution)[0].version for distribution in _distributions(name)), None)


def _distributions(name: str | None = None) -> Iterable[Any]:
    # A path that does not exist, such as the standard library's zip, would cost the import of a zip reader.
    return importlib_metadata.distributions(name=name, path=[path for path in sys.path if os.path.exists(path or ".")])


def _identify(distribution: Any) -> tuple[Origin, dict[str, str]]:
    """The distribution's origin, and the version clauses of what it always requires."""
    # `distribution.metadata` would import an e-mail parser, and so add a quarter to the imports of `age list`.
    try:
        text = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
    except (OSError, ValueError):
        text = ""
    headers = [(field.lower(), value.strip()) for field, value in _HEADER.findall(text.partition("\n\n")[0])]
    folder = getattr(getattr(distribution, "_path", None), "name", "unnamed")
    name, version = dict(headers).get("name") or folder.partition("-")[0], dict(headers).get("version", "")
    lines = [value for field, value in headers if field == "requires-dist"]
    matches = (re.match(r"\s*([\w.-]+)([^;]*)$", line) for line in lines)
    requirements = {normalised(match[1]): match[2] for match in matches if match}
    return Origin(name, version, frozenset(requirements)), requirements


def _needs_newer_core(requirements: dict[str, str]) -> str | None:
    for operator, needed in re.findall(r"(>=|~=|==|>)\s*(\d+(?:\.\d+)*)", requirements.get("age-core", "")):
        wanted, present = release_of(needed), release_of(__version__)
        if wanted > present or (operator == ">" and wanted == present):
            return f"it needs a newer API (age-core{operator}{needed}, and this is {__version__}): upgrade age-core"
    return None


def release_of(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version)), 0, 0][:3]


def _refuse(reason: str) -> object:
    raise PluginFault(reason)
