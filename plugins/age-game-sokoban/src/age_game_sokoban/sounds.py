"""What the warehouse sounds like. It is a game for thinking, so there is no music, and a step is very soft."""

import age_sound as sound

STEP = sound.noise(0.03, pitch=0.35, volume=0.25)
PUSH = sound.tune("t150 o3 e16", wave="noise", volume=0.55, attack=0.03, release=0.06)
STORED = sound.tune("t200 o5 l16 g >c8", wave="triangle", decay=0.2)
BLOCKED = sound.tune("t200 o3 c16", wave="triangle", volume=0.6, slide=-7, decay=0.07)
RESTART = sound.tune("t200 o5 l32 g e c <g", wave="triangle", volume=0.7)
SOLVED = sound.tune("t170 o5 l16 c g e >c <g >e4", wave="pulse", decay=0.35)
