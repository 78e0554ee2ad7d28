"""Start a game here, to learn its first frame and what it uses."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from age_core import Frame, Playthrough, Registry, Session, TextFile, UsageError


@dataclass(frozen=True)
class ExportedGame:
    name: str
    summary: str
    frame: Frame
    seed: int
    """That of the frame."""
    has_its_own_seed: bool
    """Whether every visit gets the same deal, though the command named no seed."""
    path: Path | None
    """None for an installed game."""
    distributions: list[str]
    """Those that it had used by its first frame."""
    texts: dict[str, TextFile]
    """The options that are files."""
    setup: dict[str, Any]
    """The `game`, `seed`, `options` and `mods` for the page. A bundle puts a file's place there in `game`."""


def load_game(
    game: str, seed: int | str | None, options: Mapping[str, str], mods: Sequence[str], registry: Registry
) -> ExportedGame:
    try:
        made = Playthrough(game, options=options, mods=mods, registry=registry).game
    except UsageError as error:
        raise error if game in str(error) else UsageError(f"{game}: {error}") from None
    files = {name: file for name in options if isinstance(file := getattr(made.options, name), TextFile)}
    texts = {name: TextFile(os.path.basename(file.name), file.text) for name, file in files.items()}
    # If each visit is to have a new deal, the page opens on a fixed one, so that the same games give the same site.
    shown = seed if isinstance(seed, int) else made.seed or 0
    session = Session(game, seed=shown, options={**options, **texts}, mods=mods, registry=registry)
    recording = session.recording()
    path = None if recording.distribution else Path(os.path.abspath(game))
    setup = {
        "game": game,
        "seed": seed if seed is None else str(seed),  # JavaScript would round a long number
        "options": {**options, **{name: vars(file) for name, file in texts.items()}},
        "mods": list(mods),
    }
    summary = (type(made).__doc__ or "").strip().partition("\n")[0]
    is_own = seed is None and made.seed is not None
    return ExportedGame(
        recording.game, summary, session.frame(), shown, is_own, path, list(recording.versions), texts, setup
    )
