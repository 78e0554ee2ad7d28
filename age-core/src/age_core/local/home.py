"""Where AGE keeps things."""

from __future__ import annotations

import os
from pathlib import Path

_NAME = "age-engine"  # plain `age` is the encryption tool's


def data_folder() -> Path:
    return _folder("user_data_dir")


def settings_file() -> Path:
    return _folder("user_config_dir") / "config.toml"


def _folder(kind: str) -> Path:
    home = os.environ.get("AGE_HOME")
    if not home:
        import platformdirs  # not at the top, since most commands never need it

        home = getattr(platformdirs, kind)(_NAME, appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(home)))
