"""What a well sounds like. The notes are in the key of the music."""

import age_sound as sound
from age_game_tetris.scoring import Award

SHIFT = sound.tune("t240 o5 d32", wave="triangle", volume=0.45)
TURN = sound.tune("t240 o5 l32 e a", wave="triangle", volume=0.6)
HOLD = sound.tune("t200 o5 l32 a d a", wave="pulse", volume=0.45, decay=0.06)
LOCK = sound.noise(0.06, pitch=0.3, volume=0.6)
SLAM = sound.tune("t150 o3 a16.", volume=0.8, slide=-19, decay=0.13)
SPIN = sound.tune("t220 o5 l32 d a e b f >c d8", wave="saw", volume=0.8, decay=0.2)
LEVEL_UP = sound.tune("t190 o5 l16 d f a >d <g b >d g a4", wave="pulse", decay=0.35)
GARBAGE = sound.noise(0.3, pitch=0.15, slide=14)

_CLEARS = tuple(
    sound.tune(f"t220 o5 l16 {notes}", wave="pulse", decay=0.3)
    for notes in ("a >d8", "f a >d8", "d f a >d e8", "d a >d <f >c f <g >d g a4")
)


def of_a_lock(award: Award, *, was_slammed: bool) -> list[sound.Clip]:
    heard = [SLAM if was_slammed else LOCK]
    if "LEVEL UP" in award.words:
        heard.append(LEVEL_UP)
    elif award.spin:
        heard.append(SPIN)
    elif award.lines:
        heard.append(_CLEARS[award.lines - 1])
    return heard
