"""The music: 32 bars of 4/4 in D Dorian. A tune comes twice, then a bridge, and then a quiet part to rest the ear."""

import age_sound as sound

_OPENING = "o5 d4 r <a >d e f4 | g4. d <b4 >d4 | f4 r e d e f a | e2 r4 c e | f4 r c f g a4 |"
_MELODY = f"""
    t126 l8 q7
    {_OPENING} g4. e c4 e4 | d4 r <b g a b >d | c4. <b a4 r4 |
    {_OPENING} >c4. <g e4 g4 | b4 a g d4 e4 | d2. r4 |
    a4. a r f g a | b4. g r4 d4 | g4. g r e f g | a4. e r4 c4 | f4 c f a4 g f | g4 d g b4 a g | a2 e4 c4 | e2 r2 |
    v11 <a2. >d4 | f2 r2 | <g2. >c4 | e2 r2 | <a2 >c4 f4 | a2 r4 g f | d2 <b4 >d4 | c4 r4 <a4 r4 |
"""
_CHORDS = "Dm G Dm Am F C G Am  Dm G Dm Am F C G Dm  F G Em Am F G Am Am  Dm Dm C C F F G Am"

# For each chord, a bar of the bass and a bar of the notes between the beats.
_BARS = {
    "Dm": ("o3 d4. d <a4 >d4", "o4 r f r a r f r a"),
    "Em": ("o3 e4. e <b4 >e4", "o4 r g r b r g r b"),
    "F": ("o3 f4. f c4 f4", "o4 r f r a r f r a"),
    "G": ("o2 g4. g >d4 <g4", "o4 r d r g r d r g"),
    "Am": ("o2 a4. a >e4 <a4", "o4 r e r a r e r a"),
    "C": ("o3 c4. c <g4 >c4", "o4 r e r g r e r g"),
}
_BASS, _OFFBEATS = ("t126 l8 q7 " + "|".join(_BARS[chord][part] for chord in _CHORDS.split()) for part in (0, 1))

THEME = sound.music(
    sound.tune(_MELODY, wave="pulse", volume=0.6, attack=0.01, decay=0.4, sustain=0.45, release=0.04),
    sound.tune(_BASS, wave="triangle", volume=0.8, release=0.03),
    sound.tune(_OFFBEATS, volume=0.16, decay=0.18),
    sound.tune("t126 l8 o7 v6 c v3 c v12 <c v3 >c v6 c v3 c v12 <c v3 >c", wave="noise", volume=0.3, decay=0.05),
)
