"""The sounds that a host has sent, within the limits, and what it has said to play."""

from __future__ import annotations

import base64
from collections import deque
from typing import Any

from age_core import Audio
from age_web.sounds import MOST_BYTES_IN_A_FILE, MOST_BYTES_IN_ALL, MOST_FILES

_MOST_WAITING = 16


class _Received:
    """A `Sound`, once it is whole."""

    def __init__(self) -> None:
        self.data, self.is_whole, self.is_music = bytearray(), False, False

    def wav(self) -> bytes:
        return bytes(self.data)


class Hearing:
    """It lasts as long as one connection. For what no host would send, it raises as `Picture` expects."""

    TYPES = ("sound", "forget", "play", "music")

    def __init__(self) -> None:
        self._files: dict[int, _Received] = {}
        self._plays: deque[_Received] = deque(maxlen=_MOST_WAITING)
        self._music, self._is_paused = 0, False

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "sound":
            self._add(_number(message["id"]), base64.b64decode(message["data"], validate=True), bool(message["last"]))
        elif message["type"] == "forget":
            self._files.pop(message["id"], None)
        elif message["type"] == "play":
            self._plays.extend(filter(None, map(self._whole, message["ids"])))
        else:
            self._music, self._is_paused = _number(message["id"] or 0), bool(message["paused"])

    def play_on(self, audio: Audio, *, is_connected: bool) -> None:
        while self._plays:
            audio.play(self._plays.popleft())
        if music := self._whole(self._music):
            music.is_music = True
        audio.loop(music, paused=self._is_paused or not is_connected)

    def _add(self, number: int, data: bytes, is_last: bool) -> None:
        file = self._files.setdefault(number, _Received())
        in_all = sum(len(each.data) for each in self._files.values()) + len(data)
        is_too_much = len(file.data) + len(data) > MOST_BYTES_IN_A_FILE or in_all > MOST_BYTES_IN_ALL
        if file.is_whole or is_too_much or len(self._files) > MOST_FILES:
            raise ValueError
        file.data += data
        file.is_whole = is_last

    def _whole(self, number: int) -> _Received | None:
        file = self._files.get(number)
        return file if file is not None and file.is_whole else None


def _number(given: object) -> int:
    if type(given) is not int:
        raise TypeError
    return given
