"""The music: a waltz on tiptoe, of 40 bars in A minor."""

import age_sound as sound

_OPENING = "q5 o5 e r8 c8 <a | >c8 d8 e r | f r8 d8 <a | >d8 e8 f r |"
_QUESTION = f"{_OPENING} e a e | c8 d8 e c | <b r8 g+8 e | g+ b r |"
_ANSWER = f"{_OPENING} a f c | e8 d8 <b g+ | a r >e | <a r r |"
_BRIDGE = "q7 o5 c2 f | a2 g8 f8 | e2 c |"
_MELODY = f"""
    t150 {_QUESTION} {_ANSWER}
    {_BRIDGE} <g2 r | a2 >d | f2 e8 d8 | e r <b | >e r r |
    {_BRIDGE} g2 r | a f d | f d <a | b >e g+ | b r r |
    {_ANSWER}
"""
_CHORDS = "Am Am Dm Dm Am Am E E  Am Am Dm Dm F E Am Am  F F C C Dm Dm E E  F F C C Dm Dm E E  Am Am Dm Dm F E Am Am"

# For each chord, the note on the first beat and the two after it.
_BARS = {
    "Am": ("o2 a", "o4 c e"),
    "C": ("o3 c", "o4 e g"),
    "Dm": ("o3 d", "o4 d f"),
    "E": ("o3 e", "o3 g+ b"),
    "F": ("o3 f", "o4 c f"),
}
_BASS = "t150 " + "|".join(f"{_BARS[chord][0]} r2" for chord in _CHORDS.split())
_AFTERBEATS = "t150 " + "|".join(f"r {_BARS[chord][1]}" for chord in _CHORDS.split())

THEME = sound.music(
    sound.tune(_MELODY, wave="pulse", volume=0.55, attack=0.01, decay=0.35, sustain=0.35, release=0.04),
    sound.tune(_BASS, wave="triangle", volume=0.9, release=0.1),
    sound.tune(_AFTERBEATS, volume=0.17, decay=0.2),
)
