"""Where AGE keeps things."""

from __future__ import annotations

import os
import zlib
from pathlib import Path

_NAME = "age-engine"  # plain `age` is the encryption tool's


def data_folder() -> Path:
    return _folder("user_data_dir")


def file_of(folder: str, game: str, source: str) -> Path:
    """A game's file in a data folder. Two games can have one name, so its `source`, a distribution or path, counts."""
    return data_folder() / folder / f"{game}-{zlib.crc32(source.encode(errors='replace')):08x}.json"


def settings_file() -> Path:
    return _folder("user_config_dir") / "config.toml"


def _folder(kind: str) -> Path:
    home = os.environ.get("AGE_HOME")
    if not home:
        import platformdirs  # not at the top, since most commands never need it

        home = getattr(platformdirs, kind)(_NAME, appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(home)))
