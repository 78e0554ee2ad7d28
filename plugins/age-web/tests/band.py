"""A game for the tests of sound and effects. Each sound has a length of its own, by which it can be told."""

import math
import random
import sys
from dataclasses import dataclass

import age_sound as sound
from age_core import Control, Game, constant

HELLO, BEEP, WHISPER = sound.noise(0.1), sound.noise(0.2), sound.noise(0.3)
THEME = sound.music(sound.tune("t120 l4 c e g e"), sound.tune("t120 o3 c1", wave="triangle"))
OWN_THEME = sound.music(sound.tune("t120 l4 a b a"))

if sys.platform == "emscripten":  # A page gives up a sound that is slow to make, as any may be on a busy machine.
    sys.modules["age_web.sounds"]._SECONDS_UNTIL_STALE = math.inf


@constant
class Epic:
    """A stranger's music, which has no chunks and no hash, and cannot be compressed."""

    is_music, __hash__ = True, None

    def wav(self):
        return random.Random(1).randbytes(1_000_000)


@constant
class Broken:
    is_music = False

    def wav(self):
        raise OSError("the tape has snapped")


@constant
class Sparkle:
    seconds = 30

    def draw(self, screen, age, before):
        screen.text(2, 2, f"SPARKLE {age:.1f}")


@dataclass(frozen=True)
class Options:
    players: int = 2
    again: bool = True


class Band(Game):
    tick = 0.02
    options: Options = Options()
    controls = {
        "beep": Control("b"),
        "whisper": Control("h"),
        "own_theme": Control("o"),
        "epic": Control("e"),
        "hush": Control("u"),
        "broken": Control("k"),
        "sparkle": Control("s"),
        "win": Control("w"),
    }

    def setup(self, board):
        self.moves, self.play_again = 0, self.options.again
        for name in ["Left", "Right"][: self.options.players]:
            board.add_player(name)
        board.cue(HELLO)
        board.cue(THEME)
        for action in self.controls:
            board.on_action(action, lambda event, action=action: self.act(board, action, event.player))

    def act(self, board, action, player):
        self.moves += 1
        if action in ("whisper", "own_theme"):
            board.cue(WHISPER if action == "whisper" else OWN_THEME, to=player)
        else:
            board.cue({"beep": BEEP, "epic": Epic(), "hush": sound.NO_MUSIC, "broken": Broken()}.get(action, Sparkle()))
        if action == "win":
            board.win(player=player)

    def status(self):
        return [f"moves {self.moves};"]
