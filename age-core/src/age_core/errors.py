"""The engine's errors, and the wording that they share."""

from __future__ import annotations

from collections.abc import Iterable

_MOST_NAMES_LISTED = 30


class AgeError(ValueError):
    """A game or plugin asked for something that the engine refuses. The command exits with 1."""


class CannotGoBack(AgeError):
    """A game can be neither copied truly nor played again. It has been left as it was."""


class UsageError(AgeError):
    """The player gave a wrong name, option or file. The command exits with 2."""


class GameRefused(AgeError):
    """A game cannot be started or restored as it is written. It is no crash, and a recording would show nothing."""


class BehaviourError(AgeError):
    """A behaviour gave a wrong answer. It is no longer on the stack, so it is named here."""

    def __init__(self, message: str, culprit: object = None) -> None:
        super().__init__(message)
        self.culprit = culprit


class BotFailed(BehaviourError):
    """A bot has raised an error or given a wrong move. A replay asks no bot, and so does not show that."""


def nearest(name: str, offered: Iterable[str]) -> str | None:
    """The offered name most like `name`, if any is at all like it."""
    import difflib  # only mistakes pay for this import

    by_lower = {known.lower(): known for known in offered}
    matches = difflib.get_close_matches(name.lower()[:100], by_lower, n=1)
    return by_lower[matches[0]] if matches else None


def unknown(kind: str, name: object, offered: Iterable[str]) -> str:
    """Say that `name` is unknown, with the nearest match and what is on offer."""
    names = sorted(offered)
    match = nearest(str(name), names)
    guess = f" Did you mean {match!r}?" if match else ""
    unlisted = len(names) - _MOST_NAMES_LISTED
    listed = ", ".join(names[:_MOST_NAMES_LISTED]) + (f" and {unlisted:,} more" if unlisted > 0 else "")
    return f"unknown {kind} {brief(name)}.{guess} On offer: {listed or 'none'}."


def brief(value: object) -> str:
    """A value as an error should show it: short, and free of control characters."""
    try:
        shown = ascii(value)
    except ValueError:  # Python refuses to spell out a whole number of thousands of digits
        shown = "a huge number"
    return shown if len(shown) <= 60 else shown[:57] + "..."


def note_tick(error: BaseException, tick: int) -> None:
    """Add to an error the tick at which the game failed, unless it already has one."""
    if not any(note.startswith("at tick ") for note in getattr(error, "__notes__", ())):
        add_note(error, f"at tick {tick}")


def add_note(error: BaseException, note: str) -> None:
    """`error.add_note(note)`, which Python 3.10 lacks."""
    vars(error).setdefault("__notes__", []).append(note)
