"""This machine's speaker, with the player's volumes and their choice to mute it."""

from __future__ import annotations

import contextlib

from age_core.engine.cues import Sound
from age_core.local.home import data_folder
from age_core.local.settings_file import read_settings
from age_core.plugins.protocols import Speaker
from age_core.plugins.registry import Registry


class Audio:
    """Plays sounds as `age play` does, through the installed `Speaker` if there is one. Close it afterwards.

    It starts muted if `mute` is true, or if the player has muted it before.
    """

    def __init__(self, registry: Registry, *, mute: bool = False) -> None:
        self._settings, self._mark = read_settings(), data_folder() / "muted"
        # A stranger's speaker is there because the player has chosen it, and ours only because a game needs age-sound.
        self._offers = sorted(registry.offers("speaker"), key=lambda offer: offer.distribution == "age-sound")
        self._speaker: Speaker | None = None
        self._looping: tuple[Sound | None, float] | None = None
        self._muted = mute
        with contextlib.suppress(OSError):
            self._muted = mute or self._mark.exists()

    @property
    def muted(self) -> bool:
        """Whether it is silent. To change that is the player's choice, which is remembered."""
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        if muted != self._muted:
            self._muted = muted
            self._let_go()  # A long sound must stop too.
            with contextlib.suppress(OSError):
                self._mark.parent.mkdir(parents=True, exist_ok=True)
                self._mark.touch() if muted else self._mark.unlink()

    def play(self, sound: Sound) -> None:
        """Play a sound once, over whatever else is playing."""
        if not self._muted and self._settings.sound_volume and (speaker := self._opened()):
            speaker.play(sound, self._settings.sound_volume)

    def loop(self, music: Sound | None, *, paused: bool = False) -> None:
        """Say which music is in force, if any. It costs little to say the same again."""
        looping = music, 0 if paused else self._settings.music_volume
        if looping != self._looping and (speaker := self._opened()):
            self._looping = looping
            speaker.loop(*looping)

    def close(self) -> None:
        """Stop all sound."""
        self._let_go()
        self._offers = []

    def _let_go(self) -> None:
        if self._speaker is not None:
            self._speaker.close()
        self._speaker = self._looping = None

    def _opened(self) -> Speaker | None:
        if self._speaker is None and self._offers and not self._muted:
            self._speaker = self._offers[0].factory()
        return self._speaker
