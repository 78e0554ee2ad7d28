"""What the maze sounds like. The notes are in the key of the music."""

import age_sound as sound

DOTS = tuple(sound.tune(f"t240 {note}16", wave="triangle", volume=0.55, decay=0.06) for note in ("o5 e", "o5 a"))
PELLET = sound.tune("t220 o4 l32 [a >e a <]2 >>c e8", volume=0.7, decay=0.2)
FRUIT = sound.tune("t200 o6 l16 c e a8", wave="pulse", decay=0.2)
GHOST = sound.tune("t150 o4 a8.", wave="saw", slide=24, release=0.1)
RECOVERING = sound.tune("t240 o6 e32", volume=0.35)
EXTRA_LIFE = sound.tune("t200 o6 l16 q6 [e a]3 >c8", wave="pulse", volume=0.8, decay=0.2)
CAUGHT = sound.tune("t170 o5 l8 e c <a f e4.", wave="saw", slide=-2, decay=0.5, sustain=0.2, release=0.04)
CLEARED = sound.tune("t180 o5 l16 c e a e f a >d <a g+ b >e <b >a4", wave="pulse", decay=0.4)
