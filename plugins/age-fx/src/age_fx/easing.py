"""How far a thing has gone, from 0 to 1, when a share of its time has passed."""

from __future__ import annotations

from collections.abc import Callable


def _bounce(time: float) -> float:
    """It falls for three fifths of the time, and then makes one hop."""
    return (time / 0.6) ** 2 if time < 0.6 else 1 - 3.5 * (time - 0.6) * (1 - time)


EASINGS: dict[str, Callable[[float], float]] = {
    "linear": lambda time: time,
    "in": lambda time: time * time,
    "out": lambda time: 1 - (1 - time) ** 2,
    "in_out": lambda time: time * time * (3 - 2 * time),
    "bounce": _bounce,
}


def progress(age: float, delay: float, seconds: float) -> float:
    """The share that has passed of an effect which lasts `seconds` in all, and does nothing for the first `delay`."""
    return min(1, max(0, (age - delay) / (seconds - delay)))
