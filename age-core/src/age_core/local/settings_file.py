"""The player's optional config.toml."""

from __future__ import annotations

import sys

from age_core.errors import UsageError
from age_core.games.files import decode, read_bytes
from age_core.local.home import settings_file
from age_core.session.settings import Settings, parse_settings


def read_settings() -> Settings:
    path = settings_file()
    try:
        if not path.exists():
            return Settings()
    except OSError:  # a home that cannot be entered is no reason not to play
        return Settings()
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    text = decode(read_bytes(path), str(path))
    try:
        return parse_settings(tomllib.loads(text), str(path))
    except RecursionError:
        raise UsageError(f"{path} is too deeply nested") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
