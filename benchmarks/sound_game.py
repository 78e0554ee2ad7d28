"""A game that keeps the speaker busy, and writes the time of each tick to the file that `TICKS` names."""

import os
import time

import age_sound as sound
from age_core import Board, Game

_BEEP = sound.tune("a32")


class SoundGame(Game):
    tick = 1 / 60

    def setup(self, board: Board) -> None:
        board.every(1, lambda: _tick(board))

    def status(self) -> list[str]:
        return ["Sounding"]


def _tick(board: Board) -> None:
    now, number = time.monotonic(), board.ticks
    beeps = "BEEPS" in os.environ and number % 30 == 0
    with open(os.environ["TICKS"], "a") as file:
        print(now, int(beeps), file=file)
    if beeps:
        board.cue(_BEEP)
    elif "BEEPS" not in os.environ and number % 6 == 0:
        board.cue(sound.tune("c8 e8 g8", slide=number / 1000))  # The slide makes each one new.
        if number % 60 == 0:
            board.cue(sound.music(*(sound.tune(f"o{at} [cdefgab]30", slide=number / 1000) for at in (2, 3, 4, 5))))
