"""Read Music Macro Language: a string such as `t180 o5 l16 b>e8` becomes notes, each with its time in seconds."""

from __future__ import annotations

import functools
import re

from age_core import AgeError

MOST_SECONDS = 120
MOST_COMMANDS = 20_000

Note = tuple[int | None, float, float, int]
"""Its pitch as MIDI has it, or None for a rest; the seconds that it takes; the seconds that it sounds; its volume."""

_COMMAND = re.compile(r"([^\s|])([-+#]*)([0-9]*)(\.*)")
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_LOWEST, _HIGHEST = 12, 119
_SETTINGS = {"t": ("a tempo", 20, 960), "o": ("an octave", 0, 8), "v": ("a volume", 0, 15), "q": ("a gate", 1, 8)}


class _Mistake(Exception):
    """The command that is being read is wrong."""


@functools.lru_cache(maxsize=256)
def notes_of(mml: str) -> tuple[Note, ...]:
    """Raises an `AgeError` that gives the place of the first mistake."""
    reader = _Reader(mml)
    try:
        return reader.read()
    except _Mistake as mistake:
        raise AgeError(_located(str(mistake), mml, reader.commands[reader.place].start())) from None


class _Reader:
    def __init__(self, mml: str) -> None:
        self.commands = [*_COMMAND.finditer(mml)]
        self.place = 0
        self._settings = {"t": 120, "o": 4, "v": 15, "q": 8}
        self._beats = 1.0  # This is the length of a note that gives none.
        self._notes: list[Note] = []
        self._seconds = 0.0
        self._repeats: list[tuple[int, int]] = []  # For each open `[`: its place, and which time round this is.
        self._open_tie: int | None = None

    def read(self) -> tuple[Note, ...]:
        commands, done = [command.groups() for command in self.commands], 0
        while self.place < len(commands):
            if (done := done + 1) > MOST_COMMANDS:
                raise _Mistake(f"a tune may have {MOST_COMMANDS:,} commands, counting repeats, and this has more")
            letter, signs, number, dots = commands[self.place]
            self._obey(letter.lower(), signs, number, dots)
            self.place += 1
        if self._repeats:
            self.place = self._repeats[-1][0]
            raise _Mistake("this [ has no ]")
        if self._open_tie is not None:
            self.place = self._open_tie
            raise _Mistake("this tie has no note after it")
        if not self._notes:
            raise AgeError("this MML has no notes and no rests; a tune is such as 'o4 l8 cdefg'")
        return tuple(self._notes)

    def _obey(self, letter: str, signs: str, number: str, dots: str) -> None:
        if letter in _SEMITONES:
            pitch = 12 * (self._settings["o"] + 1) + _SEMITONES[letter] + len(signs) - 2 * signs.count("-")
            if not _LOWEST <= pitch <= _HIGHEST:
                raise _Mistake("notes go from o0 c to o8 b, and this is beyond them")
            self._add(pitch, self._length(number, dots))
        elif letter not in "rp&^l<>[]" and letter not in _SETTINGS:
            hint = ": a number, a dot, a sharp or a flat goes straight after its letter" * (letter in "0123456789.+-#")
            raise _Mistake(f"{letter!r} is no command{hint}")
        elif signs:
            raise _Mistake(f"only a note can have {signs[0]!r} after it")
        elif letter in "rp":
            self._add(None, self._length(number, dots))
        elif letter in "&^":
            self._tie(letter, number, dots)
        elif letter == "l":
            self._beats = self._length(number or "0", dots)
        elif dots:
            raise _Mistake("only a length can have a dot")
        elif letter in _SETTINGS:
            self._settings[letter] = _whole(number, *_SETTINGS[letter])
        elif letter == "]":
            self._go_round(_whole(number or "2", "the count of a repeat", 1, 999))
        elif number:
            raise _Mistake(f"{letter} takes no number")
        elif letter == "[":
            self._repeats.append((self.place, 1))
        else:
            self._settings["o"] += 1 if letter == ">" else -1

    def _length(self, number: str, dots: str) -> float:
        beats = 4 / _whole(number, "a length", 1, 192) if number else self._beats
        return beats * (2 - 0.5 ** len(dots))

    def _add(self, pitch: int | None, beats: float) -> None:
        seconds, volume, held = beats * 60 / self._settings["t"], self._settings["v"], 0.0
        self._seconds += seconds
        if self._seconds > MOST_SECONDS + 1e-6:
            raise _Mistake(f"a sound may last {MOST_SECONDS} seconds, and this lasts longer")
        if self._open_tie is not None:
            self._open_tie = None
            last_pitch, last_seconds, _, last_volume = self._notes.pop()
            if last_pitch == pitch:
                held, volume = last_seconds, last_volume
            else:  # It is a slur, so the first note is held until the second.
                self._notes.append((last_pitch, last_seconds, last_seconds, last_volume))
        self._notes.append((pitch, held + seconds, held + seconds * self._settings["q"] / 8, volume))

    def _tie(self, letter: str, number: str, dots: str) -> None:
        if not self._notes or self._open_tie is not None:
            raise _Mistake("this tie has no note before it")
        self._open_tie = self.place
        if number or dots or letter == "^":
            self._add(self._notes[-1][0], self._length(number, dots))

    def _go_round(self, times: int) -> None:
        if not self._repeats:
            raise _Mistake("this ] has no [")
        start, time = self._repeats.pop()
        if time < times:
            self._repeats.append((start, time + 1))
            self.place = start


def _whole(digits: str, name: str, low: int, high: int) -> int:
    if not (0 < len(digits) < 9 and low <= int(digits) <= high):
        raise _Mistake(f"{name} must be a number from {low} to {high}")
    return int(digits)


def _located(mistake: str, mml: str, index: int) -> str:
    row, column = mml.count("\n", 0, index), index - mml.rfind("\n", 0, index) - 1
    place = f"line {row + 1}, column {column + 1}" if "\n" in mml else f"character {column + 1}"
    words = mml[index : index + 12].partition("\n")[0].rstrip()
    return f"a mistake in MML at {place}, where it says {words!r}: {mistake}"
