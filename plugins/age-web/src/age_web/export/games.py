"""Start a game here, to learn its first frame and what it uses."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from age_core import Frame, Playthrough, Registry, Session, TextFile, UsageError
from age_web.export.offers import choices_of, presets_of


@dataclass(frozen=True)
class ExportedGame:
    name: str
    summary: str
    frame: Frame
    seed: int
    """That of the frame."""
    path: Path | None
    """None for an installed game."""
    distributions: list[str]
    """Those that it had used by its first frame, and those of its bots."""
    bot_files: dict[str, Path]
    """The file of each bot that is named by one, by that name."""
    texts: dict[str, TextFile]
    """The options that are files."""
    setup: dict[str, Any]
    """What the page needs to offer and start it. A bundle puts a file's place there in `game` and `bots`."""


def name_of(game: str) -> str:
    """What `-o` calls a game that is given by its name or by its file."""
    return Path(game).stem if game.endswith(".py") else game.rpartition(":")[2]


def load_game(
    game: str,
    seed: int | str | None,
    options: Mapping[str, str],
    mods: Sequence[str],
    registry: Registry,
    bots: Sequence[str] = (),
) -> ExportedGame:
    try:
        made = Playthrough(game, options=options, mods=mods, registry=registry).game
    except UsageError as error:
        raise error if game in str(error) else UsageError(f"{game}: {error}") from None
    files = {name: file for name in options if isinstance(file := getattr(made.options, name), TextFile)}
    texts = {name: TextFile(os.path.basename(file.name), file.text) for name, file in files.items()}
    # If each visit is to have a new deal, the page opens on a fixed one, so that the same games give the same site.
    shown = seed if isinstance(seed, int) else made.seed or 0
    start = partial(Session, game, seed=shown, mods=mods, bots=bots, registry=registry)
    session = start(options={**options, **texts})
    choices, presets, sessions = choices_of(made, options), [], [session]
    for label, values in presets_of(made, options):
        with suppress(UsageError):  # A preset that does not go with what is fixed is not offered.
            sessions.append(start(options={**options, **texts, **values}))
            presets.append((label, values))
    bot_names = sorted({_bots_name(call) for each in sessions for call in each.bots.values()})
    bot_files = {name: Path(os.path.abspath(name)) for name in bot_names if name.endswith(".py")}
    distributions = [name for each in sessions for name in each.recording().versions]
    distributions += [registry.lookup("bot", name).distribution for name in bot_names if name not in bot_files]
    recording = session.recording()
    path = None if recording.distribution else Path(os.path.abspath(game))
    setup = {
        "game": game,
        "seed": seed if seed is None else str(seed),  # JavaScript would round a long number
        "options": {**options, **{name: vars(file) for name, file in texts.items()}},
        "mods": list(mods),
        "bots": list(bots),
        "choices": choices,
        "presets": presets,
        "tick": made.tick,
    }
    summary = (type(made).__doc__ or "").strip().partition("\n")[0]
    distributions = list(dict.fromkeys(distributions))
    return ExportedGame(recording.game, summary, session.frame(), shown, path, distributions, bot_files, texts, setup)


def _bots_name(call: str) -> str:
    return call.partition("=")[0].rpartition(":")[0] if "=" in call else call.removesuffix(":")
