"""A session's sounds, on their way from the game's thread to the guests who have asked for them."""

from __future__ import annotations

from collections.abc import Mapping

from age_core import ReplaySession, Session, Sound
from age_web.host.guest import Guest, Sounds
from age_web.host.server import Server
from age_web.sounds import Audience, SoundMaker, music_for

# The server's thread cannot run while this one makes a sound, so the work is done in short turns.
_SECONDS_OF_WORK, SECONDS_OF_REST = 0.002, 0.001


class Broadcast:
    def __init__(self, session: Session | ReplaySession, server: Server) -> None:
        self._session, self._server = session, server
        self._maker = SoundMaker(lambda warning: getattr(session, "warnings", []).append(warning))
        self._cued: list[tuple[Sound, int | None]] = []
        self._told: dict[Guest, Sounds] = {}
        session.on_sound(lambda sound, player: self._cued.append((sound, player)))

    def tend(self, listeners: Mapping[Guest, Audience], gap: float | None) -> bool:
        """Call it before each wait of `gap` seconds. If it has made some of a sound, call it again after a rest."""
        session, maker, cued, self._cued = self._session, self._maker, self._cued, []
        told, self._told = self._told, {}
        for guest, audience in listeners.items():
            plays = tuple(maker.wav(sound) for sound, player in cued if player in audience)
            music = None if (tune := music_for(session, audience)) is None else maker.wav(tune)
            self._told[guest] = Sounds(plays, music, session.mode != "playing")
        has_worked = bool(listeners) and maker.work(_SECONDS_OF_WORK, gap)
        news = {guest: new for guest, new in self._told.items() if has_worked or new.plays or new != told.get(guest)}
        self._server.sound(dict.fromkeys(told.keys() - self._told.keys(), Sounds(is_wanted=False)) | news)
        return has_worked
