"""What a fight sounds like. The gun hardly stops, so it is the quietest."""

import age_sound as sound

SHOT = sound.tune("t240 o6 e16", wave="pulse", volume=0.3, slide=-19, decay=0.06)
SHIELD_HIT = sound.tune("t200 o5 l32 b e b e <b16", wave="saw", slide=-3)
POWER_UP = sound.tune("t220 o5 l32 e g b >d e g b8", wave="pulse", decay=0.2)
NEW_WAVE = sound.tune("t148 o5 l16 e r e b8.", wave="pulse", volume=0.8, decay=0.3)
ALARM = sound.tune("t168 o4 q7 [e4.]4", wave="saw", volume=0.7, slide=12, release=0.1)
LAST_BLAST = sound.noise(2, pitch=0.5, slide=-40)

_BURST = sound.noise(0.25, pitch=0.6, volume=0.8, slide=-24)
DESTROYED = {
    "shot": sound.noise(0.03, pitch=0.9, volume=0.35),
    "enemy": _BURST,
    "bomb": _BURST,
    "asteroid": sound.noise(0.3, pitch=0.3, volume=0.8, slide=-12),
    "cannon": sound.EXPLOSION,
    "hull": sound.EXPLOSION,
}
"""By tag. A shot is destroyed when it strikes its target."""
