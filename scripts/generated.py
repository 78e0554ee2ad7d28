"""The files in docs/ that are made from the product itself."""

from __future__ import annotations

from pathlib import Path

from scripts import picture, reference

ROOT = Path(__file__).resolve().parents[1]

_WARNING = "<!-- Made by `nox -s generate`. Change the source, not this file. -->\n\n"
_FIRST_TICKS = {"tetris-1": 3320, "shooter-1": 4660, "maze-1": 700}


def files() -> dict[Path, str]:
    recordings = ROOT / "tests/stored/recordings"
    return {
        ROOT / "docs/api.md": _WARNING + reference.api_page(),
        ROOT / "docs/play.svg": picture.film(
            {recordings / f"{name}.json": tick for name, tick in _FIRST_TICKS.items()}
        ),
    }
