"""The sounds of whichever session the page is showing, as messages for its speaker."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable

from age_core import ReplaySession, Session, Sound
from age_web.frames import Message
from age_web.sounds import Delivery, SoundMaker, at_one_keyboard, music_for

_SECONDS_OF_WORK = 0.008
_BYTES_AT_ONCE = 65_536


class PageSound:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self._maker, self._delivery = SoundMaker(warn), Delivery()
        self._cued: list[tuple[Sound, int | None]] = []
        self._is_heard = False

    @property
    def is_busy(self) -> bool:
        return self._is_heard and (self._maker.is_busy or self._delivery.has_a_chunk)

    def listen_to(self, session: Session | ReplaySession) -> None:
        session.on_sound(lambda sound, player: self._cued.append((sound, player)))
        # A page compiles each module that it imports. For the synthesiser, in play, that would take several ticks.
        if library := sys.modules.get("age_sound"):
            library.noise(0.01).wav()

    def follow(self, session: Session | ReplaySession | None) -> None:
        """Take up what has been cued, and the music. With no session to hear, nothing is made."""
        cued, self._cued, music, self._is_heard = self._cued, [], None, session is not None
        if session is not None and (cued or session.music):
            audience = at_one_keyboard(session)
            for sound in [sound for sound, player in cued if player in audience]:
                self._delivery.play(self._maker.wav(sound), time.monotonic())
            music = None if (tune := music_for(session, audience)) is None else self._maker.wav(tune)
        self._delivery.loop(music, paused=session is None or session.mode != "playing")

    def work(self, gap: float | None) -> bool:
        """Return whether there was anything that could be done in the `gap` before the next tick."""
        return self._is_heard and (self._delivery.has_a_chunk or self._maker.work(_SECONDS_OF_WORK, gap))

    def messages(self) -> list[Message]:
        return [*self._delivery.chunk(_BYTES_AT_ONCE), *self._delivery.orders(time.monotonic())]
