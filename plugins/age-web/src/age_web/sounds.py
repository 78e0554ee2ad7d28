"""Sounds as messages, for a page or a guest.

A `SoundMaker` turns each sound into a WAV file, a piece at a time, in the gaps between ticks. Each listener has a
`Delivery`, which knows what they have been sent. It hands over each file once, in chunks, and after that only its
number. On a host the maker is on the game's thread and the deliveries are on the server's: all that they share is a
`Wav`, which only grows.
"""

from __future__ import annotations

import binascii
import itertools
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator

from age_core import BoardFacts, ReplaySession, Session, Sound
from age_web.frames import Message

# A listener keeps no more than this. The page has the same numbers.
MOST_FILES = 256
MOST_BYTES_IN_A_FILE = 8_000_000
MOST_BYTES_IN_ALL = 32_000_000

_SECONDS_UNTIL_STALE = 0.5
_LEAST_WAIT_FOR_A_GAP, _MOST_SHARE_WITH_NO_GAP = 0.1, 0.1

Audience = Collection["int | None"]
"""Whose sounds a listener hears. None stands for those that are for all."""


def at_one_keyboard(session: Session | ReplaySession) -> Audience:
    if BoardFacts(session.playthrough.board).has_secrets:
        return None, session.viewer
    return None, *(player.number for player in session.playthrough.players)


def music_for(session: Session | ReplaySession, audience: Audience) -> Sound | None:
    return next((tune for player, tune in reversed([*session.music.items()]) if player in audience), None)


class Wav:
    """A sound's file, as far as it has been made."""

    def __init__(self, sound: Sound, number: int) -> None:
        self.sound, self.number, self.is_music = sound, number, bool(sound.is_music)
        self.data, self.is_whole = bytearray(), False


class SoundMaker:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn, self._numbers = warn, itertools.count(1)
        self._known: dict[object, Wav] = {}  # The one that was last asked for comes last.
        self._unmade: dict[Wav, Iterator[bytes]] = {}
        self._last_pieces = deque([0.0] * 3, maxlen=3)  # It holds the seconds that each took.
        self._worked_at = 0.0
        self._has_warned = False

    @property
    def is_busy(self) -> bool:
        return bool(self._unmade)

    def wav(self, sound: Sound) -> Wav:
        """It is empty at first, and `work` fills it."""
        key: object = sound
        try:
            hash(sound)
        except TypeError:  # Its file keeps it alive, so no other can come to have its id.
            key = id(sound)
        if (wav := self._known.pop(key, None)) is None:
            while len(self._known) >= MOST_FILES or sum(len(w.data) for w in self._known.values()) > MOST_BYTES_IN_ALL:
                self._finish(self._known.pop(next(iter(self._known))))
            wav = Wav(sound, next(self._numbers))
            self._unmade[wav] = _pieces_of(sound)
        self._known[key] = wav
        return wav

    def work(self, seconds: float, gap: float | None) -> bool:
        """Work for about so many `seconds`, within the `gap` before the next tick. Return whether any was done.

        A game that leaves no gaps still has a piece made now and then, in a tenth of its time, or it would
        never be heard.
        """
        began, has_worked = (now := time.perf_counter()), False
        while self._unmade and now - began < seconds:
            # It is the median, since a mean would let one stall of the machine hold up every sound for seconds.
            seconds_a_piece = sorted(self._last_pieces)[1]
            fits = gap is None or now - began + seconds_a_piece < gap
            patience = max(_LEAST_WAIT_FOR_A_GAP, seconds_a_piece / _MOST_SHARE_WITH_NO_GAP)
            if not fits and now - self._worked_at < patience:
                break
            self._make_a_piece(_most_urgent(self._unmade))
            self._worked_at, has_worked = time.perf_counter(), True
            self._last_pieces.append(self._worked_at - now)
            now = self._worked_at
        return has_worked

    def _make_a_piece(self, wav: Wav) -> None:
        try:
            wav.data += next(self._unmade[wav])[: MOST_BYTES_IN_A_FILE - len(wav.data)]
        except StopIteration:
            self._finish(wav)
        except Exception as error:  # A sound that is not ours may fail in any way, and the game must go on.
            self._finish(wav)
            if not self._has_warned:
                self._warn(f"the sound {type(wav.sound).__name__} has failed, and was left out: {error!r:.200}")
            self._has_warned = True
        if len(wav.data) == MOST_BYTES_IN_A_FILE:
            self._finish(wav)

    def _finish(self, wav: Wav) -> None:
        self._unmade.pop(wav, None)
        wav.is_whole = True


def _pieces_of(sound: Sound) -> Iterator[bytes]:
    yield from sound.wav_chunks() if hasattr(sound, "wav_chunks") else [sound.wav()]


def _most_urgent(wavs: Collection[Wav]) -> Wav:
    """Music can start late, and other sounds cannot. Of two, the later is the more likely still to be wanted."""
    return min(reversed([*wavs]), key=lambda wav: wav.is_music)


class Delivery:
    """What one listener has, and is owed. It keeps them within the limits, by telling them what to forget."""

    def __init__(self) -> None:
        self._sent: dict[Wav, int] = {}  # It counts bytes. The one that was last wanted comes last.
        self._owed: dict[Wav, None] = {}
        self._plays: dict[Wav, float] = {}
        self._forgotten: list[Message] = []
        self._music: tuple[Wav | None, bool] = None, False
        self._music_told: tuple[Wav | None, bool] = None, False

    def play(self, wav: Wav, now: float) -> None:
        self._want(wav)
        self._plays[wav] = now

    def loop(self, music: Wav | None, *, paused: bool) -> None:
        self._music = music, paused and music is not None
        if music is not None:
            self._want(music)

    @property
    def has_a_chunk(self) -> bool:
        return bool(self._ready())

    def chunk(self, most_bytes: int) -> list[Message]:
        """The next part of a file, if one has been made; after word of any files that make room for it."""
        if not (ready := self._ready()):
            return []
        wav = _most_urgent(ready)
        is_whole, start = wav.is_whole, self._sent[wav]  # The maker may add the last piece at any moment.
        data = wav.data[start : start + most_bytes]
        self._sent[wav] += len(data)
        if is_last := is_whole and self._sent[wav] == len(wav.data):
            del self._owed[wav]
        self._make_room(wav)
        text = binascii.b2a_base64(data, newline=False).decode()
        return [*self._take_forgotten(), {"type": "sound", "id": wav.number, "data": text, "last": is_last}]

    def orders(self, now: float) -> list[Message]:
        """What to play. A sound waits a moment for its file; if that is slow to come, it is heard only next time."""
        messages = self._take_forgotten()
        fresh = {wav: at for wav, at in self._plays.items() if now - at < _SECONDS_UNTIL_STALE}
        self._plays = {wav: at for wav, at in fresh.items() if wav in self._owed}
        if numbers := [wav.number for wav in fresh if wav not in self._owed]:
            messages.append({"type": "play", "ids": numbers})
        if self._music != self._music_told:
            music, paused = self._music_told = self._music
            messages.append({"type": "music", "id": music and music.number, "paused": paused})
        return messages

    def _ready(self) -> list[Wav]:
        return [wav for wav in self._owed if wav.is_whole or len(wav.data) > self._sent[wav]]

    def _want(self, wav: Wav) -> None:
        is_new = wav not in self._sent
        self._sent[wav] = self._sent.pop(wav, 0)
        if is_new:
            self._owed[wav] = None
            self._make_room(wav)

    def _make_room(self, wanted: Wav) -> None:
        while len(self._sent) > MOST_FILES or sum(self._sent.values()) > MOST_BYTES_IN_ALL:
            oldest = next(wav for wav in self._sent if wav not in (wanted, self._music[0]))
            if self._sent.pop(oldest) or oldest not in self._owed:
                self._forgotten.append({"type": "forget", "id": oldest.number})
            self._owed.pop(oldest, None)
            self._plays.pop(oldest, None)

    def _take_forgotten(self) -> list[Message]:
        messages, self._forgotten = self._forgotten, []
        return messages
