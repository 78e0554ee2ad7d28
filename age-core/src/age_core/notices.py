"""Messages for the player, on standard error."""

from __future__ import annotations

import contextlib
import sys

from age_core.model.drawings import printable


def tell(*messages: str) -> None:
    for message in messages:
        with contextlib.suppress(OSError):  # the terminal may be gone
            print(f"age: {printable(message)}", file=sys.stderr)


def warn(*messages: str) -> None:
    tell(*(f"warning: {message}" for message in messages))
